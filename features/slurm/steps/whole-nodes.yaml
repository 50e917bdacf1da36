title: An exclusive job gets every CPU and GPU of its node, and keeps others off it
scheduler: slurm
covers: [srun, srun --exclusive, srun --immediate]
pool: {like: plain}
sharing: idle
witness: {run: srun --exclusive printenv SLURM_JOB_CPUS_PER_NODE}
observe:
  - name: what the task gets
    run: srun -n1 $VALUE bash -c 'env | grep -E "^(SLURM_(CPUS_ON_NODE|JOB_CPUS|GPUS_ON)|CUDA)" | sort'
    each: [--exclusive, --exclusive=user, --exclusive=allocation, --exclusive --gpus=1]
  - {name: beside such a job, run: await-jobs; salloc -Q --exclusive -w n1 env -u SLURM_JOB_ID -u SLURM_JOBID srun -w n1 --immediate true}
