title: A worker's policy sends a running job back to the queue
scheduler: htcondor
covers: [requirements]
pool: {like: policy}
steps:
  - submit: job.sub
    text: |
      log = job.log
      executable = /bin/sleep
      arguments = 100
      +Rule = "preempt"
      requirements = NumJobStarts == 0
      queue
witness:
  - {log: job.log, matches: Job was evicted, timeout: 60}
  - {run: condor_q alice -af JobStatus | grep -qx 1, timeout: 60}
observe:
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus VacateReason VacateReasonCode; done | sort |
      tr '\t' '\n'
