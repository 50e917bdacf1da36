title: Output files and a job's own files follow the submitter's umask
scheduler: slurm
covers: [sbatch, srun]
pool: {like: plain}
steps:
  - run: |
      mkdir files; cd files
      for mask in 077 002; do
        (umask $mask; sbatch -Q -o batch-$mask --wrap "touch made-$mask"; srun -o step-$mask -e task-$mask.%t true)
      done
      SLURM_UMASK=0027 sbatch -Q -o variable --wrap 'touch made-variable'; await-jobs
witness: {run: test -e files/made-077}
observe:
  - {name: the modes, run: "cd files; stat -c '%n %a %U' *"}
