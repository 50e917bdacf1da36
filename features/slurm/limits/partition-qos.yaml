title: A partition's QOS overrides the job's, unless that has OverPartQOS
scheduler: slurm
covers: [scontrol, sacctmgr]
pool: {like: managed}
sharing: busy
steps:
  - run: >-
      sacctmgr -i add qos alice_part MaxTRESPerJob=cpu=2 Flags=DenyOnLimit && sacctmgr -i add qos alice_big MaxTRESPerJob=cpu=4
      Flags=DenyOnLimit
    user: root
  - run: sacctmgr -i add qos alice_over MaxTRESPerJob=cpu=4 Flags=DenyOnLimit,OverPartQOS,PartitionTimeLimit,PartitionMaxNodes
    user: root
  - run: >-
      sacctmgr -i modify user alice set qos+=alice_big,alice_over && scontrol create PartitionName=alice_p Nodes=n[1-2]
      QOS=alice_part MaxTime=10 MaxNodes=1
    user: root
witness: {run: sbatch -H -p alice_p --wrap true}
observe:
  - name: asking for
    run: j=$(sbatch --parsable -p alice_p $VALUE --wrap true) && await $j 'QOS|Partition|COMPLETED'
    each: [-n3, -n3 -q alice_big, -n3 -q alice_over, -n5 -q alice_over, -t20, -t20 -q alice_over, -N2, -N2 -q alice_over,
           -q alice_part]
    mask: Partition(Config|NodeLimit)
