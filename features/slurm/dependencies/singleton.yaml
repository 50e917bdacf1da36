title: Jobs of one name run one at a time, and other names are not held up
scheduler: slurm
covers: [sbatch, sbatch --dependency]
pool: {like: wide}
steps:
  - run: |
      for n in 1 2 3; do sbatch -Q -J same --dependency=singleton --wrap "echo start $n >> order; await-files go; echo end $n >> order"; done
      sbatch -Q -J other --dependency=singleton --wrap true && await-jobs -n other && await-files order
witness: {run: grep start order}
observe:
  - {name: while the first runs, run: "squeue --me -S i -o '%j|%T|%r|%E'"}
  - {name: the order, run: touch go; await-jobs; cat order}
