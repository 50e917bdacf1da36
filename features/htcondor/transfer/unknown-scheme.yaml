title: A job whose URL no worker can serve does not match, and is held if it is made to
scheduler: htcondor
covers: [transfer_input_files]
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      log = job.log
      transfer_input_files = nosuch://store.invalid/file
      queue
  - submit: job.2.sub
    text: |
      executable = /bin/true
      log = job.log
      transfer_input_files = nosuch://store.invalid/file
      +Requirements = true
      queue
witness:
  - {log: job.log, matches: Job was held|Job was evicted|Shadow exception}
  - {run: condor_q alice -af JobStatus | grep -q 5}
observe:
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ClusterId ProcId JobStatus HoldReasonCode HoldReasonSubCode
      HoldReason; done | sort | tr '\t' '\n'
