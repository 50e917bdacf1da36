title: A checkpoint that lacks a file, or has nowhere to go, holds the job
scheduler: htcondor
covers: [checkpoint_exit_code]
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
      queue transfer_checkpoint_files, checkpoint_destination from (
        missing
        state file:///nowhere/
      )
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 2}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReasonCode HoldReasonSubCode
      NumJobStarts; done | sort | tr '\t' '\n'
