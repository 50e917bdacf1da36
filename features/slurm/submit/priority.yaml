title: A user can lower a job's priority, but not raise it
scheduler: slurm
covers: [sbatch, sbatch --nice, sbatch --priority]
pool: {like: plain}
witness: {run: sbatch-record --nice=5 --wrap true | grep Nice=5}
observe:
  - name: the request
    run: sbatch-record $VALUE --wrap true
    each: [--nice, --nice=0, --nice=-5, --nice=2147483645, --nice=2147483646, --nice=very, --priority=0, --priority=500,
      --priority=TOP, --priority=-1, --priority=high, --hold --nice=3]
