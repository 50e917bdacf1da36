title: A periodic expression removes a job in any state, and a hold comes first
scheduler: htcondor
pool: {like: policy}
steps:
  - submit: job.sub
    text: |
      log = job.log
      executable = /bin/sleep
      arguments = 100
      queue requirements, hold, periodic_hold, periodic_remove from (
        false, false, false, true
        true, false, false, NumJobStarts > 0
        true, true, false, JobStatus == 5
        false, false, true, JobStatus == 1
      )
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 4, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus RemoveReason HoldReasonCode; done | sort |
      tr '\t' '\n'
