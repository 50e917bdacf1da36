title: A job whose output cannot be written on the access point is held
scheduler: htcondor
covers: [transfer_output_files, transfer_output_remaps]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      echo result > result
      EOF
      mkdir locked && chmod 555 locked && touch file
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      transfer_output_files = result
      transfer_output_remaps = "result = $(Item)"
      queue in (locked/result, file/result)
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 2, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReasonCode HoldReasonSubCode HoldReason;
      done | sort | tr '\t' '\n'
