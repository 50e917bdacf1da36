title: No more jobs run than a concurrency limit allows
scheduler: htcondor
covers: [concurrency_limits, condor_release, condor_q, condor_userprio]
pool: {like: slots}
steps:
  - submit: job.sub
    text: |
      executable = /bin/sleep
      transfer_executable = false
      arguments = 600
      log = job.log
      +WantSlot = 5
      hold = $(Process) > 2
      queue concurrency_limits from (
        seats
        SEATS
        units:3
        seats
        units:3
      )
  - wait:
      run: "[ $(condor_status -af RemoteOwner Activity | grep -c 'alice.* Busy') -ge 3 ]"
      timeout: 60
  - run: condor_release alice
  - run: date +%s > then
witness:
  run: '[ "$(condor_status -negotiator -af LastNegotiationCycleTime1)" -gt $(< then) ]'
observe:
  - name: the jobs
    run: condor_q alice -af:l ConcurrencyLimits JobStatus
    sort: true
  - name: the counts
    run: condor_userprio -long | grep -iE '^ConcurrencyLimit_(seats|units)'
