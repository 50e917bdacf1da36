title: A worker's policy holds a job with its own reason
scheduler: htcondor
pool: {like: policy}
steps:
  - submit: job.sub
    text: |
      log = job.log
      executable = /bin/sleep
      arguments = 100
      +Rule = "worker-holds"
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReasonCode HoldReasonSubCode HoldReason;
      done | sort | tr '\t' '\n'
