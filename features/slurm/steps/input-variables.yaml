title: SLURM_ and SRUN_ variables stand for srun's options
scheduler: slurm
covers: [srun]
pool: {like: wide}
witness: {run: "SLURM_LABELIO=1 srun echo ran | grep '0: ran'"}
observe:
  - name: the variables
    run: env $VALUE sh -c 'echo $SLURM_JOB_NAME $SLURM_JOB_PARTITION $SLURM_NTASKS $SLURM_CPUS_PER_TASK $PWD'
    sort: true
    each: [SLURM_NTASKS=2 SLURM_NNODES=2 SLURM_LABELIO=1 srun, SLURM_NTASKS=2 srun -n1,
      SLURM_PARTITION=short SLURM_JOB_NAME=named srun, SLURM_CPUS_PER_TASK=4 srun,
      SLURM_CPUS_PER_TASK=4 SLURM_TRES_PER_TASK=cpu=2 srun, SLURM_REMOTE_CWD=/tmp srun, SRUN_OUTPUT=none srun,
      SLURM_NTASKS=many srun, SLURM_MEM_PER_CPU=100 SLURM_MEM_PER_NODE=100 srun, SLURM_JOB_ID=9 srun]
