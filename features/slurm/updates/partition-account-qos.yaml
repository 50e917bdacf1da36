title: A waiting job moves to another partition, account or QOS
scheduler: slurm
covers: [scontrol, sacctmgr]
pool: {like: managed}
sharing: busy
steps:
  - {run: 'sacctmgr -i add qos alice_q MaxWall=30 Flags=DenyOnLimit && sacctmgr -i add account alice_a,alice_b', user: root}
  - {run: sacctmgr -i add user alice account=alice_a qos=alice_q defaultqos=alice_q, user: root}
  - run: sbatch --parsable -H -A lab -t 20 --wrap true > id
witness: {run: squeue -h -j $(<id) | grep PD}
observe:
  - name: setting
    run: changes job $(<id) scontrol update job $(<id) $VALUE
    each: [Partition=short, 'Partition=short,debug', 'Partition=debug,debug', 'Partition=debug,nowhere', Partition=,
           QOS=alice_q, Account=alice_a, Account=alice_a QOS=alice_q, QOS=normal, QOS=nothing, QOS=, Account=alice_b,
           Account=LAB QOS=normal, Account=, ReservationName=nothing, ReservationName=]
