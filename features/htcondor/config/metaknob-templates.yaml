title: Each of the common templates sets what it always did
scheduler: htcondor
covers: [condor_config_val]
witness:
  run: condor_config_val use ROLE:Submit | grep SCHEDD
observe:
  - name: template
    each: [
      'POLICY:Always_Run_Jobs', 'POLICY:Desktop', 'POLICY:Hold_If_Memory_Exceeded', 'POLICY:Preempt_If_Memory_Exceeded',
      'POLICY:Hold_If_Cpus_Exceeded', 'POLICY:Hold_If_Disk_Exceeded', 'POLICY:Hold_If_Runtime_Exceeds(60)',
      'POLICY:Preempt_If_Runtime_Exceeds', 'SECURITY:Strong', 'SECURITY:Host_Based', 'SECURITY:User_Based',
      'SECURITY:With_Authentication', 'FEATURE:GPUs', 'FEATURE:Remote_Runtime_Config',
      'FEATURE:AssignAccountingGroup(/etc/groups.map)', 'FEATURE:JobsHaveInstanceIDs',
    ]
    run: echo "use $VALUE" > config && condor_config_val -root-config config -summary
    ignore: ^#
  - name: listed
    each: [ROLE, SECURITY, 'ROLE:Execute', 'ROLE:Nosuch', NOSUCH]
    run: condor_config_val use $VALUE
