title: Retries and holds at exit apply to local and scheduler jobs too
scheduler: htcondor
covers: [on_exit_hold, on_exit_hold_reason, on_exit_remove]
steps:
  - submit: job.sub
    text: |
      log = job.log
      executable = /bin/false
      universe = local
      on_exit_hold = NumJobStarts >= 2
      on_exit_remove = false
      queue
  - submit: job.2.sub
    text: |
      log = job.log
      executable = /bin/false
      universe = scheduler
      on_exit_hold = ExitCode == 1
      on_exit_hold_reason = "once is enough"
      on_exit_remove = false
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 2, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ClusterId ProcId JobStatus JobUniverse NumJobStarts
      HoldReasonCode HoldReason; done | sort | tr '\t' '\n'
