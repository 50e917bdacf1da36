title: A job has the submitter's resource limits
scheduler: slurm
covers: [sbatch, srun]
pool: {like: plain}
steps:
  - run: |
      ulimit -S -n 500 -s 4000 -t 5000 -f 900000 -u 3000 -l 32 -v 8000000 -d 7000000 -m 6000000
      sbatch -Q -o batch --wrap 'cat /proc/self/limits' && srun cat /proc/self/limits > step; await-jobs
witness: {run: grep 'open files' batch}
observe:
  - {name: the limits, run: cat $VALUE, each: [batch, step]}
