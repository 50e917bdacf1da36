title: Small jobs fill one worker before the next, and one that fits nowhere waits
scheduler: htcondor
covers: [request_cpus, condor_q, condor_status]
sharing: idle
steps:
  - submit: job.sub
    text: |
      executable = /bin/sleep
      transfer_executable = false
      arguments = 600
      request_memory = 100
      log = job.log
      queue request_cpus in (5, 1)
  - wait:
      run: condor_status -af NumDynamicSlots | grep -x 1 && grep 'Job executing' job.log
  - run: condor_submit job.sub
witness:
  run: "[ $(condor_status -af Activity | grep -c Busy) -ge 2 ] && [ $(grep -c 'Job executing' job.log) -ge 2 ]"
observe:
  - name: the jobs
    run: condor_q alice -af:ln RequestCpus JobStatus
  - name: the workers in use
    run: condor_q alice -run -af 'splitSlotName(RemoteHost)[1]' | sort -u | wc -l
  - name: what is left
    run: condor_status -constraint PartitionableSlot -af:l Cpus Memory NumDynamicSlots ChildCpus
    sort: true
