title: The package's unit delegates cgroups to slurmd
scheduler: slurm
covers: [sinfo]
pool: {like: guest}
witness:
  - {run: systemctl is-active slurmd, node: n1}
  - {run: sinfo -h -o %t | grep -E 'idle|mix|alloc'}
observe:
  - name: the unit
    run: >-
      systemctl show slurmd -p Type,User,KillMode,Restart,Delegate,TasksMax,LimitNOFILE,LimitMEMLOCK,LimitSTACK,OOMPolicy
      -p CanReload,EnvironmentFiles,RuntimeDirectory,ControlGroup,UnitFileState
    node: n1
  - {name: the scope of the jobs, run: 'systemctl show n1_slurmstepd.scope -p ActiveState,Delegate,TasksMax,ControlGroup', node: n1}
