title: An empty list brings back only the standard streams
scheduler: htcondor
covers: [transfer_output_files]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      echo out; echo err >&2; echo result > result
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      transfer_output_files = ""
      output = out
      error = err
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - name: the jobs
    run: for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReasonCode; done | sort | tr '\t' '\n'
