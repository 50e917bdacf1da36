title: A user gets no more cores than her ceiling
scheduler: htcondor
covers: [condor_q]
pool: {like: slots}
sharing: busy
steps:
  - run: condor_userprio -setceiling alice@batchlab 1
    user: root
  - submit: job.sub
    text: |
      executable = /bin/sleep
      transfer_executable = false
      arguments = 600
      log = job.log
      +WantSlot = 5
      queue 2
  - wait: {log: job.log, matches: Job executing}
  - run: date +%s > then
witness:
  run: '[ "$(condor_status -negotiator -af LastNegotiationCycleTime1)" -gt $(< then) ]'
observe:
  - name: the jobs
    run: condor_q alice -af:l JobStatus
    sort: true
