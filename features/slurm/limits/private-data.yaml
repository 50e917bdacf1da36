title: PrivateData hides a user's jobs, usage and reservations from others
scheduler: slurm
covers: [scontrol, squeue, sacct, sacctmgr, sshare, sprio]
pool: {like: strict}
sharing: busy
steps:
  - {run: scontrol create ReservationName=alice_r Users=alice StartTime=2060-01-01 Duration=5 Nodes=n1 Flags=OVERLAP, user: root}
  - run: sbatch --parsable -p closed --wrap true > /tmp/alice.id
witness: {run: sacct -nX | grep PENDING}
observe:
  - name: bob looks
    run: j=$(</tmp/alice.id); eval $VALUE
    user: bob
    each: [squeue -u alice, squeue -j $j, scontrol show job $j, squeue --only-job-state -j $j, sprio -j $j -o %i,
           sacct -X -u alice, sacct -X -a -j $j, 'sshare -U -u alice -o Account,User', sacctmgr -P show user alice,
           sacctmgr -P show assoc user=alice format=User, scontrol show res alice_r,
           scontrol show assoc_mgr users=alice flags=users]
  - name: alice looks
    run: $VALUE
    each: ['squeue -o %u,%T', 'sacct -aXP -o User,State', sacctmgr -P show user, scontrol show res alice_r,
           'sshare -a -o Account,User']
