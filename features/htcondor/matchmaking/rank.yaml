title: A job goes to the slot that it ranks highest
scheduler: htcondor
covers: [rank, condor_history]
pool: {like: slots}
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      transfer_executable = false
      rank = Speed
      +WantSlot = 4
      log = job.log
      queue
  - wait:
      run: condor_history alice -af ProcId | grep . && ! condor_status -constraint 'SlotID == 4' -af State | grep -v Unclaimed
  - run: "sed -i 's/= Speed/= -Speed + (Missing ?: 0)/' job.sub && condor_submit job.sub"
witness:
  run: '[ $(condor_history alice -af ProcId | wc -l) = 2 ]'
observe:
  - name: where they ran
    run: condor_history alice -af:ln ClusterId LastRemoteHost
    keep: hosts
