title: A group gets no more slots than its quota
scheduler: htcondor
covers: [accounting_group, condor_release, condor_q, condor_userprio]
pool: {like: slots}
steps:
  - submit: job.sub
    text: |
      executable = /bin/sleep
      transfer_executable = false
      arguments = 600
      accounting_group = strict
      +WantSlot = 5
      log = job.log
      hold = $(Process) == 2
      queue 3
  - wait:
      run: "[ $(condor_status -af RemoteOwner Activity | grep -c 'alice.* Busy') -ge 2 ]"
      timeout: 60
  - run: condor_release alice
  - run: date +%s > then
witness:
  run: '[ "$(condor_status -negotiator -af LastNegotiationCycleTime1)" -gt $(< then) ]'
observe:
  - name: the jobs
    run: condor_q alice -af:l JobStatus AccountingGroup
    sort: true
  - name: the group
    run: >-
      condor_userprio -negotiator -modular -constraint 'Name == "strict"' -af:ln ConfigQuota EffectiveQuota SurplusPolicy
      ResourcesUsed
