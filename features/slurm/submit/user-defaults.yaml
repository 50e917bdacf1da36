title: A user's file of defaults applies to the tools that it names
scheduler: slurm
covers: [sbatch, srun]
pool: {like: hooks}
steps:
  - run: mkdir .slurm
witness:
  run: echo job-name=mine > .slurm/defaults; srun printenv SLURM_JOB_NAME | grep mine
observe:
  - name: the default
    run: |
      echo "$VALUE" > .slurm/defaults
      id=$(sbatch -H --parsable -J given --wrap true) && squeue -j $id -o '%j|%l|%k'
    each: [time=5, "sbatch:*:time = 6", "srun:*:time=7", "batchlab:time=8", "sbatch:elsewhere:time=9", job-name=mine,
      comment=two words, nonsense=1, time, time=never]
