title: A subgroup gets its share of its parent's quota, and an unknown one is its parent
scheduler: htcondor
covers: [accounting_group, condor_release, condor_q, condor_status, condor_userprio]
pool: {like: slots}
steps:
  - submit: job.sub
    text: |
      executable = /bin/sleep
      transfer_executable = false
      arguments = 600
      log = job.log
      +WantSlot = 5
      hold = $(Process) == 0
      queue accounting_group in (tree.leaf, tree.leaf, named.nosuch, nosuch)
  - wait:
      run: "[ $(condor_status -af RemoteOwner Activity | grep -c 'alice.* Busy') -ge 3 ]"
      timeout: 60
  - run: condor_release alice
  - run: date +%s > then
witness:
  run: '[ "$(condor_status -negotiator -af LastNegotiationCycleTime1)" -gt $(< then) ]'
observe:
  - name: the jobs
    run: condor_q alice -af:l AcctGroup JobStatus
    sort: true
  - name: the slots
    run: condor_status -af:l AccountingGroup RemoteGroup | grep alice
    sort: true
  - name: the quotas
    run: condor_userprio -quotas -allusers -hierarchical | awk '/^ *(tree|\.?leaf|\.?twig)/ && !/@/ { print $1, $2, $3, $4 }'
    sort: true
  - name: the factors
    run: condor_userprio -negotiator -modular -af Name PriorityFactor | grep 'nosuch.alice'
    sort: true
