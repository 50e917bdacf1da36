title: A QOS limits how many jobs a user runs and submits
scheduler: slurm
covers: [scontrol, scancel, sacctmgr]
pool: {like: managed}
sharing: busy
steps:
  - run: sacctmgr -i add qos alice_q MaxJobsPerUser=1 MaxSubmitJobsPerUser=3 && sacctmgr -i modify user alice set qos+=alice_q
    user: root
  - run: sbatch --parsable -q alice_q --wrap 'sleep 600' > first; await $(<first) RUNNING
  - run: sbatch --parsable -q alice_q --wrap 'sleep 600' > second
witness: {run: await $(<second) 'QOS|RUNNING'}
observe:
  - {name: the second, run: await $(<second) .}
  - name: submitting
    run: sbatch -H -q alice_q $VALUE --wrap true
    each: [-a 1-2, -a 1, -J fourth, -q normal]
  - {name: moving one in, run: scontrol update job $(sbatch --parsable -H --wrap true) QOS=alice_q}
  - name: the counts
    run: scontrol show assoc_mgr qos=alice_q flags=qos | grep -oE '\w*(Jobs(P.)?|GrpTRES|TRESP[AU])=\S*'
  - {name: the second takes its turn, run: scancel $(<first) && await $(<second) RUNNING}
