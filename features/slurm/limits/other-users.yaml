title: Another user can see a job, but not change it or read its script
scheduler: slurm
covers: [scontrol, scancel, squeue, sacct, sacctmgr, sshare, sprio]
pool: {like: plain}
steps:
  - run: sbatch --parsable -b now+1hour --comment private --wrap 'echo secret' > /tmp/alice.id
witness:
  - run: squeue -h --me | grep BeginTime
  - run: sacct -nX -j $(</tmp/alice.id) | grep PENDING
observe:
  - name: bob tries
    run: j=$(</tmp/alice.id); eval $VALUE
    user: bob
    ignore: AccrueTime
    each: [squeue -j $j, scontrol show job $j, sacct -X -j $j, sprio -j $j -o %i, scancel $j, scancel -u alice,
           scancel -s USR1 $j, scontrol update job $j Comment=mine, scontrol release $j, scontrol requeue $j,
           scontrol notify $j hi, scontrol write batch_script $j -, 'sshare -U -u alice -o Account,User',
           sacctmgr -P show user alice, 'sacctmgr -P show assoc user=alice format=Account,User,QOS']
  - {name: the job is as it was, run: squeue --me -o '%T %r %k'}
