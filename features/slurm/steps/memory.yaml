title: A step takes all of its job's memory or a part, and cannot take more
scheduler: slurm
covers: [srun, srun --mem, srun --mem-per-cpu]
pool: {like: wide}
steps:
  - run: salloc --no-shell -N1 -n4 --mem=1000 && squeue --me -ho %i > id
witness: {run: srun --jobid=$(<id) -n1 echo ran | grep ran}
observe:
  - name: the step
    run: |
      srun --jobid=$(<id) -n1 $VALUE bash -c 'scontrol show step $SLURM_JOB_ID.$SLURM_STEP_ID | grep TRES=; env | grep SLURM_MEM_; true'
    each: ["", --mem=300, --mem=0, --mem=2G, --mem-per-cpu=100 -c2, --mem-per-cpu=600 -c2 --immediate=1,
      --mem-per-cpu=100 --threads-per-core=1 --exact, --mem=100 --mem-per-cpu=100]
