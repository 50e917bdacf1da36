title: A job is held at its exit, with its own reason and subcode or the default ones
scheduler: htcondor
covers: [on_exit_hold, on_exit_remove]
steps:
  - submit: job.sub
    text: |
      log = job.log
      executable = /bin/false
      on_exit_hold = ExitCode != 0
      on_exit_remove = true
      queue on_exit_hold_subcode, on_exit_hold_reason from (
        ExitCode+40 strcat("exited with ", ExitCode)
        Unset Unset
        "text" 5
      )
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 3, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReasonCode HoldReasonSubCode HoldReason
      ExitCode NumHoldsByReason; done | sort | tr '\t' '\n'
