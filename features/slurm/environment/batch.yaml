title: A batch job sees the submitter's variables and Slurm's
scheduler: slurm
covers: [sbatch]
pool: {like: plain}
steps:
  - run: FROM_THE_SHELL=yes sbatch -Q -w n1 -o out --wrap 'env | sort' && await-jobs
witness: {run: grep SLURM_JOB_ID out}
observe:
  - {name: its environment, run: cat out}
