title: A license that the database holds is shared out to the cluster
scheduler: slurm
covers: [scontrol, sacctmgr]
pool: {like: managed}
sharing: busy
steps:
  - run: sacctmgr -i add resource name=alice_l server=flex servertype=flexlm count=20 type=license cluster=batchlab allowed=50
    user: root
witness: {run: scontrol show licenses alice_l@flex | grep Total}
observe:
  - name: changing
    run: >-
      sacctmgr -i modify resource name=alice_l server=flex $VALUE; echo Status=$?; sacctmgr -P show resource name=alice_l
      withclusters
    user: root
    each: [set count=40, cluster=batchlab set allowed=25, cluster=batchlab set allowed=101, set lastconsumed=3,
           set flags+=absolute, set count=-2]
  - {name: the controller's view, run: scontrol show licenses alice_l@flex}
  - name: using it
    run: j=$(sbatch --parsable -L $VALUE --wrap true) && await $j 'COMPLETED|Licenses'
    each: [alice_l@flex:2, alice_l, alice_l@flex:99]
  - {name: deleting, run: sacctmgr -i delete resource name=alice_l, user: root}
