title: A group that accepts surplus gets more than its quota
scheduler: htcondor
covers: [accounting_group, condor_status]
pool: {like: slots}
steps:
  - submit: job.sub
    text: |
      executable = /bin/sleep
      transfer_executable = false
      arguments = 600
      accounting_group = LENIENT
      +WantSlot = 5
      accounting_group_user = alice_too
      log = job.log
      queue 2
  - wait: {log: job.log, matches: Job executing, count: 2}
witness:
  run: '[ $(condor_status -af AccountingGroup | grep -c alice) = 2 ]'
observe:
  - name: the slots
    run: condor_status -af:l AccountingGroup RemoteGroup RemoteNegotiatingGroup RemoteAutoregroup | grep alice
  - name: the submitter
    run: condor_status -submitters -af Name | grep alice
