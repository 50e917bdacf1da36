title: Templates take arguments, and wrong ones are refused
scheduler: htcondor
covers: [condor_config_val]
witness:
  run: echo 'A = 1' > probe && condor_config_val -root-config probe A | grep -x 1
observe:
  - name: roles
    each: [
      'use ROLE : Submit', 'use role:execute', 'use ROLE : Submit, Execute', 'use ROLE : Submit Submit',
      'use ROLE : CentralManager', 'use ROLE : Personal', 'use ROLE :', 'use ROLE : Nosuch', 'use NOSUCH : Submit',
      use ROLE Submit, 'R = Submit\nuse ROLE : $(R)',
    ]
    run: printf '%b\n' "$VALUE" > config && condor_config_val -root-config config DAEMON_LIST
  - name: arguments
    each: [
      'FEATURE : PartitionableSlot', 'FEATURE : PartitionableSlot(2, 50%)', 'FEATURE : StaticSlots(1, 3, cpus=1)',
      'FEATURE : StartdCronPeriodic(probe, 5m, /bin/true, -x)', 'FEATURE : ScheddCronOneShot(once, /bin/true)',
      'FEATURE : StartdCronOneShot()', 'FEATURE : StaticSlots(1', 'POLICY : Limit_Job_Runtimes(60)',
      'POLICY : Want_Hold_If(TOO_BIG, 7, too big)',
    ]
    run: echo "use $VALUE" > config && condor_config_val -root-config config -summary
    ignore: ^#
