title: A job that fails before it writes a listed file still sends the others and its error
scheduler: htcondor
covers: [transfer_output_files]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      echo 'it went wrong' >&2; echo first > first; echo last > last
      if [ $1 = killed ]; then kill -9 $$; fi; exit 1
      EOF
      mkdir failed killed
  - submit: job.sub
    text: |
      executable = job.sh
      log = ../job.log
      arguments = $(initialdir)
      transfer_output_files = first, missing, last
      error = err
      queue initialdir in (failed, killed)
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 2, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus ExitCode ExitSignal HoldReasonCode
      HoldReasonSubCode HoldReason; done | sort | tr '\t' '\n'
