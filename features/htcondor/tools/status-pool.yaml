title: condor_status shows the daemons and slots of an idle pool
scheduler: htcondor
covers: [condor_status]
sharing: idle
witness:
  run: '[ $(condor_status -af Name | wc -l) = 2 ]'
observe:
  - name: table
    each: ['', -totals, -avail, -run, -absent, -offline, -java, -gpus, -schedd]
    run: condor_status $VALUE
    keep: hosts
    mask: \b\d+\.\d{3}\b
  - name: daemons
    each: [
      -master, -collector, -negotiator, -startd, -slot, -subsystem schedd, -defrag, -generic, '-direct slot1@ep1', slot1@ep2,
      slot1@ep1 slot1@ep2, '-pool cm:9618 -schedd',
    ]
    run: condor_status $VALUE -af:ln MyType Name
    keep: hosts
  - name: a slot's resources and policy
    run: |
      condor_status slot1@ep1 -af:lrn Cpus Memory TotalSlots SlotType SlotWeight Start Rank Requirements WithinResourceLimits MachineResources \
          MaxJobRetirementTime MachineMaxVacateTime UidDomain FileSystemDomain HasFileTransferPluginMethods
  - name: what a slot can do
    run: condor_status slot1@ep1 -long | grep ^Has | grep -v HasRotational
  - name: the schedd's limits
    run: |
      condor_status -schedd -af:lrn MaxJobsRunning StartLocalUniverse StartSchedulerUniverse TransferQueueMaxUploading \
          TransferQueueMaxDownloading
