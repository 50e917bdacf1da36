title: Cores or threads that a job leaves to the system are not given to its steps
scheduler: slurm
covers: [srun, srun --core-spec, srun --thread-spec]
pool: {like: wide}
sharing: idle
witness: {run: srun --core-spec=1 printenv SLURM_CPUS_ON_NODE}
observe:
  - name: the job and its step
    run: srun -n1 $VALUE sh -c 'scontrol show job $SLURM_JOB_ID | grep -E "Spec=|NumCPUs"; echo SLURM_CPUS_ON_NODE=$SLURM_CPUS_ON_NODE'
    ignore: SubmitLine
    each: [--core-spec=2, --core-spec=0, --core-spec=24 --immediate, --thread-spec=3, --core-spec=2 -c46 --immediate]
