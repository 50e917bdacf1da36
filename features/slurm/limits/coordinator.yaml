title: A coordinator manages her own account and its jobs, and no other
scheduler: slurm
covers: [scontrol, scancel, squeue, sacctmgr]
pool: {like: managed}
sharing: busy
steps:
  - run: sacctmgr -i add account alice_a MaxJobs=10 && sacctmgr -i add account alice_b && sacctmgr -i add user bob account=alice_a
    user: root
  - {run: sacctmgr -i add coordinator account=alice_a names=alice, user: root}
  - {run: runuser -u bob -- sbatch --parsable -D /tmp -o /dev/null -A alice_a -p closed -t 5 --wrap true > ~alice/id, user: root}
witness: {run: sacctmgr -nP show account alice_a withcoord | grep -F '|alice'}
observe:
  - name: sacctmgr
    run: sacctmgr -i $VALUE
    each: [add account alice_sub parent=alice_a, add account alice_other parent=alice_b, add user alice account=alice_sub,
           modify user bob where account=alice_a set MaxJobs=5, modify user bob where account=alice_a set MaxJobs=50,
           modify account alice_a set MaxJobs=99, modify account alice_b set MaxJobs=1, -P show user alice withcoord]
  - name: bob's job
    run: j=$(<id); eval $VALUE
    each: [scontrol hold $j, squeue -h -j $j -o %r, scontrol release $j, scontrol update job $j TimeLimit=2,
           scontrol update job $j TimeLimit=20, scancel $j]
  - name: taking it away
    run: sacctmgr -i remove coordinator account=alice_a names=alice; sacctmgr -P show user alice withcoord
    user: root
