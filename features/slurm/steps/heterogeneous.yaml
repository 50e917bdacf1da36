title: One step runs different programs in the components of a job
scheduler: slurm
covers: [srun, srun --het-group, srun --label, salloc]
pool: {like: wide}
steps:
  - run: salloc --no-shell -w n1 -n1 ':' -w n2 -n2 && squeue --me -ho %A | sort | head -1 > id
    timeout: 90
witness: {run: srun --jobid=$(<id) echo ran | grep ran}
observe:
  - name: the step
    run: SLURM_HET_SIZE=2 SLURM_JOB_ID=$(<id) srun --label $VALUE
    keep: hosts
    sort: true
    each: [hostname, --het-group=1 hostname, --het-group=0-1 -n1 hostname, "echo one : echo two", --het-group=2 hostname,
      "--het-group=0,0 hostname", "true : true : true"]
