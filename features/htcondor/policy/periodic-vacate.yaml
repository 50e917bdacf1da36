title: A periodic expression sends a running job back to the queue
scheduler: htcondor
covers: [periodic_vacate, requirements]
pool: {like: policy}
steps:
  - submit: job.sub
    text: |
      log = job.log
      executable = /bin/sleep
      arguments = 100
      periodic_vacate = NumJobStarts == 1
      requirements = NumJobStarts == 0
      queue
witness:
  - {log: job.log, matches: Job was evicted, timeout: 60}
  - {run: condor_q alice -af JobStatus | grep -qx 1, timeout: 60}
observe:
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus NumJobStarts VacateReason VacateReasonCode
      NumVacatesByReason; done | sort | tr '\t' '\n'
  - name: the eviction
    run: sed -n '/^004/,/^\.\.\./p' job.log
    ignore: Bytes Received
