title: The package's unit delegates cgroups to the master, and restarts it
scheduler: htcondor
pool: {like: guest}
witness:
  - {run: systemctl is-active condor, node: ep1}
  - {run: condor_status -af Name | grep ep1}
observe:
  - name: the unit
    run: >-
      systemctl show condor -p Type,User,KillMode,KillSignal,Restart,RestartUSec,WatchdogUSec,TimeoutStopUSec,Delegate,TasksMax
      -p LimitNOFILE,LimitMEMLOCK,OOMPolicy,CanReload,ControlGroup,UnitFileState,StatusText
    node: ep1
  - {name: what the master has tuned, run: 'cd /proc/sys && grep . kernel/pid_max net/core/{somaxconn,rmem_max} | sed "s/:/ = /"', node: ep1}
