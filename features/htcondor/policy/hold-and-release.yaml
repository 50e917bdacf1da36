title: A running job that is held and released starts afresh
scheduler: htcondor
covers: [condor_hold, condor_qedit, condor_release]
steps:
  - submit: job.sub
    text: |
      log = job.log
      executable = /bin/sleep
      arguments = 100
      queue
  - wait: {log: job.log, matches: Job executing, timeout: 60}
  - run: condor_hold alice -reason 'wait a moment' -subcode 5
  - wait: {log: job.log, matches: Job was held, timeout: 60}
  - run: condor_q alice -af:ln HoldReasonCode HoldReasonSubCode HoldReason && condor_qedit alice Args '"0"' && condor_release alice
witness:
  - {log: job.log, matches: Job terminated, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the events, run: 'sed -En ''/^0(06|40)/d; s/^([0-9]{3} \S+) \S+ \S+/\1/p'' job.log | sort -s -k2,2'}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus NumJobStarts NumHolds LastHoldReason
      LastHoldReasonSubCode ReleaseReason; done | sort | tr '\t' '\n'
