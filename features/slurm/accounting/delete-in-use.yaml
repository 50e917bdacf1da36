title: An association or QOS that a job uses is not simply deleted
scheduler: slurm
covers: [scancel, sacct, sacctmgr]
pool: {like: managed}
sharing: busy
steps:
  - run: sacctmgr -i add qos alice_q && sacctmgr -i add account alice_a qos=alice_q && sacctmgr -i add user alice account=alice_a
    user: root
  - run: sbatch --parsable -A alice_a -q alice_q --wrap 'sleep 600' > id
witness: {run: sacct -nX -j $(<id) | grep RUNNING}
observe:
  - name: deleting
    run: sacctmgr -i delete $VALUE
    user: root
    each: [user alice account=alice_a, account alice_a]
  - {name: the job ends, run: scancel $(<id); until sacct -nX -j $(<id) -o State | grep CANC; do sleep 0.3; done}
  - {name: deleting then, run: sacctmgr -i delete account alice_a && sacctmgr -i delete qos alice_q, user: root}
  - {name: its record stays, run: 'sacct -XP -j $(<id) -o Account,QOS'}
  - {name: a new job, run: sbatch -A alice_a --wrap true}
