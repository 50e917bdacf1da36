title: A user gets no more cores than her ceiling
scheduler: htcondor
covers: [condor_release, condor_q]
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
      hold = $(Process) == 1
      queue 2
  - wait:
      run: "[ $(condor_status -af RemoteOwner Activity | grep -c 'alice.* Busy') -ge 1 ]"
      timeout: 60
  - run: condor_release alice
  - run: date +%s > then
witness:
  run: '[ "$(condor_status -negotiator -af LastNegotiationCycleTime1)" -gt $(< then) ]'
observe:
  - name: the jobs
    run: condor_q alice -af:l JobStatus
    sort: true
