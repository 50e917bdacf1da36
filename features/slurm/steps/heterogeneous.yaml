title: One step runs different programs in the components of a job
scheduler: slurm
covers: [srun, srun --het-group, srun --label, salloc]
pool: {like: wide}
steps:
  - run: |
      salloc -w n1 -n1 : -w n2 -n2 bash -c 'export -p > variables; touch up; await-files never' > /dev/null 2>&1 &
      await-files up
    timeout: 90
witness: {run: . ./variables; srun echo ran | grep ran}
observe:
  - name: the step
    run: . ./variables; srun --label $VALUE
    keep: hosts
    sort: true
    each: [hostname, --het-group=1 hostname, --het-group=0-1 -n1 hostname, "echo one : echo two", --het-group=2 hostname,
      "--het-group=0,0 hostname", "true : true : true"]
