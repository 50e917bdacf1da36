title: A batch job runs, and is accounted for
scheduler: slurm
covers: [sbatch, sbatch --wrap, sbatch --parsable, sbatch --output, sacct]
pool: {like: plain}
steps:
  - run: sbatch --parsable --wrap 'echo to stdout; echo to stderr >&2' --output=out > id && await-jobs
witness: {run: sacct -Xn -j $(<id) -o state | grep COMPLETED}
observe:
  - {name: the job, run: scontrol show job $(<id)}
  - {name: its output, run: cat out}
  - {name: sacct, run: sacct -j $(<id)}
  - {name: squeue, run: squeue -t all -j $(<id)}
