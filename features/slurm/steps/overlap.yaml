title: A step waits for CPUs that another holds, unless it may overlap
scheduler: slurm
covers: [srun, srun --overlap, srun --exact, srun --immediate, srun --external-launcher]
pool: {like: wide}
steps:
  - run: |
      salloc --no-shell -N1 -n4 --mem-per-cpu=100 && squeue --me -ho %i > id
      srun --jobid=$(<id) -n1 -c2 --exact sh -c 'touch up; await-files go' > first 2>&1 &
      await-files up
witness: {run: squeue --me -h -s | grep '\.0'}
observe:
  - name: a second step
    run: srun --jobid=$(<id) -n1 $VALUE printenv SLURM_CPUS_ON_NODE
    each: [-c2 --exact, -c4 --overlap, --overlap, -c4 --immediate=1, --immediate=1, --external-launcher, --overlap --exclusive]
  - {name: the first step, run: scontrol show step $(<id).0, ignore: ResvPorts}
