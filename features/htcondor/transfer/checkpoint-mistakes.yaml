title: A checkpoint that lacks a listed file holds the job
scheduler: htcondor
covers: [checkpoint_exit_code, transfer_checkpoint_files]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      [ -e state ] && exit; touch state; exit 85
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      checkpoint_exit_code = 85
      transfer_checkpoint_files = state, missing
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReason HoldReasonCode HoldReasonSubCode
      NumJobStarts; done | sort | tr '\t' '\n'
