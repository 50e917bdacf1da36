title: Options that tune a launch are accepted or refused
scheduler: slurm
covers: [srun, srun --mpi, srun --msg-timeout, srun --threads, srun --treewidth, srun --slurmd-debug, srun --acctg-freq,
  srun --profile, srun --cpu-freq]
pool: {like: plain}
witness: {run: srun --mpi=pmi2 printenv PMI_RANK}
observe:
  - name: the option
    run: srun $VALUE sh -c 'env | grep -E "^(PMI_(RANK|SIZE)|SLURM_(PROFILE|ACCTG|CPU_FREQ|MPI))" | sort'
    each: [--mpi=pmi2, --msg-timeout=20 --threads=1 --treewidth=off, --acctg-freq=task=5 --profile=task, --cpu-freq=high,
      --slurmd-debug=error, --slurmd-debug=loud, --msg-timeout=x, --threads=0, --treewidth=70000, --cpu-freq=turbo,
      --profile=everything]
