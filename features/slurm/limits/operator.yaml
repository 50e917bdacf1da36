title: An operator manages other users' jobs and reservations, but not partitions
scheduler: slurm
covers: [scontrol, scancel, squeue, sacctmgr]
pool: {like: managed}
sharing: busy
steps:
  - {run: sacctmgr -i modify user alice set AdminLevel=Operator, user: root}
  - {run: runuser -u bob -- sbatch --parsable -D /tmp -o /dev/null -p closed -t 5 --wrap true > ~alice/id, user: root}
witness: {run: scontrol show assoc_mgr users=alice flags=users | grep Operator}
observe:
  - name: trying
    run: j=$(<id); eval $VALUE
    each:
      - scontrol hold $j
      - squeue -h -j $j -o %r
      - scontrol update job $j TimeLimit=50
      - scontrol update job $j AdminComment=seen
      - scontrol release $j
      - scontrol update job $j Priority=77
      - scontrol write batch_script $j -
      - scancel $j
      - scontrol create ReservationName=alice_r StartTime=2058-01-01 Duration=1 Users=bob Nodes=n1
      - scontrol delete ReservationName=alice_r
      - scontrol create PartitionName=alice_p
      - sacctmgr -i add account alice_a
      - sacctmgr -i modify user alice set AdminLevel=Admin
