title: A job's use of memory is measured, so that a policy can act on it
scheduler: htcondor
covers: [periodic_hold, periodic_hold_reason, request_memory]
pool: {like: policy}
steps:
  - submit: job.sub
    text: |
      log = job.log
      executable = /usr/bin/perl
      transfer_executable = false
      arguments = "-e '$text = q(x); $text x= 60e6; sleep 100'"
      request_memory = 32
      periodic_hold = MemoryUsage > 50
      periodic_hold_reason = "too large"
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReasonCode HoldReason; done | sort | tr
      '\t' '\n'
  - {name: the measure, run: condor_q alice -af 'MemoryUsage > 50 && MemoryUsage < 200' 'ResidentSetSize > 50000'}
