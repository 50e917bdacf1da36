title: Jobs of several sizes are spread over an empty pool
scheduler: slurm
covers: [srun, srun --spread-job, srun --use-min-nodes, srun --nodes]
pool: {like: plain}
sharing: idle
witness: {run: srun printenv SLURM_JOB_NODELIST}
observe:
  - name: the nodes and their tasks
    run: await-jobs; srun $VALUE bash -c '[ $SLURM_PROCID != 0 ] || echo $SLURM_JOB_NODELIST $SLURM_TASKS_PER_NODE $SLURM_JOB_CPUS_PER_NODE'
    keep: hosts
    each: [-n5, -n4 --nodes=2, -n3 --spread-job, --nodes=1-3, --nodes=1-3 --use-min-nodes, -n3 -c2]
  - name: two small jobs
    run: await-jobs; salloc -Q --no-shell && salloc -Q --no-shell && squeue --me -S i -ho %N
    keep: hosts
