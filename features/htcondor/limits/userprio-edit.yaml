title: An admin sets a user's priority, factor, ceiling and floor
scheduler: htcondor
covers: [condor_userprio]
sharing: busy
steps:
  - submit: job.sub
    text: |
      executable = /bin/sleep
      transfer_executable = false
      arguments = 600
      log = job.log
      queue
  - wait:
      run: condor_q alice -af JobStatus RemoteHost | grep '^2 slot' && grep 'Job executing' job.log
witness:
  run: condor_userprio -negotiator -allusers | grep alice
observe:
  - name: at first
    run: >-
      condor_userprio -negotiator -modular -constraint 'Name == "alice@batchlab"' -af:ln PriorityFactor Ceiling Floor
      AccountingGroup
  - name: by a user
    run: >-
      condor_userprio -setfactor alice@batchlab 1 > /dev/null 2>&1; condor_userprio -negotiator -modular -af Name
      PriorityFactor | grep alice
  - name: the slots in use
    run: condor_userprio -getreslist alice@batchlab | grep -c ^slot
  - name: edit
    each: [
      '-setfactor alice@batchlab 20', '-setfactor alice@batchlab 0.5', -setfactor alice 30, '-setceiling alice@batchlab 3',
      '-setceiling alice@batchlab -1', '-setceiling alice@batchlab -5', '-setfloor alice@batchlab 2',
      '-setfloor alice@batchlab 0', '-setprio alice@batchlab 7', '-setaccum alice@batchlab 3600', '-resetusage alice@batchlab',
      '-delete alice_too@batchlab',
    ]
    run: |
      condor_userprio $VALUE; status=$?
      condor_userprio -negotiator -modular -constraint 'Name == "alice@batchlab"' -af:ln PriorityFactor Ceiling Floor; exit $status
    user: root
