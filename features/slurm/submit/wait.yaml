title: sbatch can wait for a job, and ends with its status
scheduler: slurm
covers: [sbatch, sbatch --wait]
pool: {like: plain}
steps:
  - run: |
      waited() { name=$1; shift; sbatch --wait --quiet "$@"; echo "$name = $?" > $name.status; }
      waited success --wrap true & waited failure --wrap 'exit 7' & waited signal --wrap 'kill -9 $$' &
      waited array --array=1,3 --wrap 'exit $SLURM_ARRAY_TASK_ID' & waited cancelled --hold -J held --wrap true &
      until squeue --me -h -n held | grep -q .; do sleep 0.3; done; scancel --me -n held; wait
    timeout: 90
witness: {run: test -s success.status}
observe:
  - {name: the statuses, run: cat *.status}
