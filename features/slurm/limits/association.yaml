title: An association's limits are inherited, and a user's own come first
scheduler: slurm
covers: [squeue, sacctmgr]
pool: {like: managed}
sharing: busy
steps:
  - run: >-
      sacctmgr -i add account alice_top MaxWall=30 MaxTRESPerJob=cpu=4 GrpJobs=1 && sacctmgr -i add account alice_sub
      parent=alice_top
    user: root
  - {run: sacctmgr -i add user alice account=alice_sub MaxTRESPerJob=cpu=6 MaxSubmitJobs=5, user: root}
witness: {run: sbatch -H -A alice_sub --wrap true}
observe:
  - {name: the default time limit, run: squeue -h --me -o %l}
  - name: asking for
    run: j=$(sbatch --parsable -A alice_sub $VALUE --wrap 'sleep 600') && await $j 'Assoc|RUNNING'
    each: [-t31, -n7, -n6, -n1, -J sixth, -A alice_top, -A nothing]
  - name: the limits
    run: sacctmgr -P show assoc account=alice_top,alice_sub $VALUE format=Account,User,MaxWall,MaxTRES,GrpJobs,MaxSubmit
    each: [tree, woplimits]
