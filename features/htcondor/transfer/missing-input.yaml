title: A job whose input has gone is held, and runs once it is back
scheduler: htcondor
covers: [condor_release, transfer_input_files]
steps:
  - run: echo hello > in.txt
  - submit: job.sub
    text: |
      log = job.log
      executable = /bin/cat
      arguments = in.txt
      transfer_input_files = in.txt
      output = out
      hold = true
      queue
  - run: mv in.txt away.txt && condor_release alice
  - wait: {log: job.log, matches: Job was held, timeout: 60}
  - wait: {run: condor_q alice -af HoldReasonCode | grep -qx 13, timeout: 60}
  - run: condor_q alice -af:ln HoldReasonCode HoldReasonSubCode HoldReason && mv away.txt in.txt && condor_release alice
witness:
  - {log: job.log, matches: Job terminated, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the output, run: cat out}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus NumJobStarts NumShadowStarts NumHolds
      NumHoldsByReason LastHoldReasonCode; done | sort | tr '\t' '\n'
