title: A QOS limits what all of its jobs have together
scheduler: slurm
covers: [sacctmgr]
pool: {like: managed}
sharing: busy
steps:
  - run: >-
      sacctmgr -i add qos alice_cpu GrpTRES=cpu=3 && sacctmgr -i add qos alice_jobs GrpJobs=1 && sacctmgr -i add qos alice_run
      GrpTRESRunMins=cpu=30
    user: root
  - run: >-
      sacctmgr -i add qos alice_acct MaxTRESPerAccount=cpu=3 && sacctmgr -i add qos alice_lic GrpTRES=license/counted=1 &&
      sacctmgr -i add qos alice_sub GrpSubmitJobs=1
    user: root
  - {run: 'sacctmgr -i modify user alice set qos+=alice_cpu,alice_jobs,alice_run,alice_acct,alice_lic,alice_sub', user: root}
  - run: for qos in cpu jobs run acct lic sub; do sbatch -q alice_$qos -n2 -t10 -L counted --wrap 'sleep 600'; done
witness: {run: squeue -h --me -t R | wc -l | grep 6}
observe:
  - name: a second job
    run: j=$(sbatch --parsable -q alice_$VALUE -n2 -t10 -L counted --wrap true) && await $j 'QOS|Max|COMPLETED'
    each: [cpu, jobs, run, acct, lic, sub]
