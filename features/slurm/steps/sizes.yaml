title: A step may be smaller than its job, and larger only by overcommitting
scheduler: slurm
covers: [srun, srun --ntasks, srun --cpus-per-task, srun --ntasks-per-node, srun --overcommit, srun --exact, srun --exclusive]
pool: {like: wide}
steps:
  - run: salloc --no-shell -N1 -n4 -c2 && squeue --me -ho %i > id
witness: {run: srun --jobid=$(<id) -n1 echo ran | grep ran}
observe:
  - name: its tasks and CPUs
    run: srun --jobid=$(<id) $VALUE bash -c '[ $SLURM_PROCID != 0 ] || env | grep -E "^SLURM_(NTASKS|CPUS_ON_NODE|CPUS_PER_TASK)=" | sort'
    each: [--ntasks=1, --ntasks=1 --exact, --ntasks=2 --exclusive, --ntasks=1 --cpus-per-task=3, --cpus-per-task=4,
      --ntasks-per-node=3, --ntasks=9, --ntasks=9 --overcommit, --ntasks=1 --cpus-per-task=9, --ntasks=3 --ntasks-per-node=2,
      --ntasks=1 --exact --whole]
