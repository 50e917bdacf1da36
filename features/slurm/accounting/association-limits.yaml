title: Each limit of an association is set, shown and cleared
scheduler: slurm
covers: [scontrol, sacctmgr]
pool: {like: managed}
sharing: busy
steps:
  - {run: sacctmgr -i add account alice_a && sacctmgr -i add user alice account=alice_a, user: root}
witness: {run: sacctmgr -nP show assoc user=alice | grep alice_a}
observe:
  - name: setting
    run: >-
      sacctmgr -i modify user alice where account=alice_a set $VALUE; echo Status=$?; sacctmgr -P show assoc user=alice
      account=alice_a
    user: root
    each:
      - GrpJobs=1 GrpJobsAccrue=2 GrpSubmitJobs=3 GrpWall=1-2
      - MaxJobs=4 MaxJobsAccrue=5 MaxSubmitJobs=6 MaxWall=90 Priority=7 Fairshare=8
      - GrpTRES=cpu=4,mem=2G GrpTRESMins=cpu=100 GrpTRESRunMins=gres/gpu=9
      - MaxTRES=node=1 MaxTRESPerNode=mem=1T MaxTRESMins=billing=5
      - GrpTRES=cpu=-1,node=2
      - GrpTRES=cpu=1,cpu=2
      - GrpCPUs=3 MaxNodes=2
      - MaxJobs=-1 MaxWall=-1
      - MaxJobs=0
      - MaxJobs=many
      - GrpTRES=colour=1
      - GrpTRES=cpu
      - MaxWall=long
      - Comment=note
  - {name: as JSON, run: sacctmgr --json show assoc user=alice account=alice_a}
  - name: in the controller
    run: scontrol show assoc_mgr users=alice accounts=alice_a flags=assoc
    mask: (?<=ID=)\d+|(?<=Factor=)\S+|(?<=Efctv=)\S+
