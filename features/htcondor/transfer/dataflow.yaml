title: A job is skipped if its outputs are newer than its inputs
scheduler: htcondor
covers: [skip_if_dataflow, transfer_input_files, transfer_output_files]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      echo ran > result
      EOF
      mkdir fresh stale absent && touch -d 2001-01-01 job.sh {fresh,absent}/in stale/result
      touch -d 2002-01-01 fresh/result stale/in
  - submit: job.sub
    text: |
      executable = job.sh
      log = ../job.log
      skip_if_dataflow = true
      transfer_input_files = in
      transfer_output_files = result
      queue initialdir in (fresh, stale, absent)
witness:
  - {log: job.log, matches: Job terminated|Job was aborted|job was skipped, count: 3, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus NumJobStarts DataflowJobSkipped; done | sort
      | tr '\t' '\n'
