title: A periodic expression holds an idle or a running job
scheduler: htcondor
covers: [periodic_hold_reason, periodic_hold_subcode]
pool: {like: policy}
steps:
  - submit: job.sub
    text: |
      log = job.log
      executable = /bin/sleep
      arguments = 100
      periodic_hold_reason = $(reason)
      periodic_hold_subcode = ProcId + 20
      queue requirements, periodic_hold, reason from (
        false, JobStatus==1, strcat("idle as ", Owner)
        true, NumJobStarts>0, "running"
        false, 1, Unset
      )
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 3, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReasonCode HoldReasonSubCode HoldReason;
      done | sort | tr '\t' '\n'
