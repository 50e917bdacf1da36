title: A batch job runs, and is accounted for
scheduler: slurm
covers: [sbatch --wrap, sacct]
pool: {like: plain}
steps:
  - run: sbatch --parsable --wrap 'env | sort' -o out > id
witness: {run: sacct -Xn -j $(<id) -o state | grep COMPLETED}
observe:
  - {name: the job, run: scontrol show job $(<id)}
  - {name: its environment, run: cat out}
  - {name: sacct, run: sacct -j $(<id)}
  - {name: squeue, run: squeue -t all -j $(<id)}
