title: A job's wckey is tracked, and the default is marked
scheduler: slurm
covers: [sacct, sacctmgr, sbatch --wckey]
pool: {like: strict}
sharing: busy
steps:
  - run: sacctmgr -i add user alice wckey=alice_1,alice_2 cluster=batchlab; sacctmgr -i modify user alice set DefaultWCKey=alice_1
    user: root
    may_fail: true
witness: {run: sacctmgr -nP show wckeys user=alice | grep alice_2, user: root}
observe:
  - {name: the keys, run: 'sacctmgr -P show wckeys user=alice; sacctmgr -P show user alice format=User,DefaultWCKey', user: root}
  - name: asking for
    run: j=$(sbatch --parsable $VALUE --wrap true) && until sacct -nXP -j $j -o State,WCKey | grep COMPLETED; do sleep 0.3; done
    each: [-J default, --wckey alice_2, --wckey other]
  - {name: by key, run: sacct -nXP -W alice_2 -o JobID}
