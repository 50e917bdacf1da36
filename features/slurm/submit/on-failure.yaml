title: A job says what is to happen when a node or a task fails
scheduler: slurm
covers: [sbatch, sbatch --requeue, sbatch --no-requeue, sbatch --no-kill, sbatch --oom-kill-step, sbatch --wait-all-nodes,
  sbatch --delay-boot]
pool: {like: plain}
witness: {run: sbatch -H --no-requeue --wrap true && scontrol show job $(squeue --me -ho %i | head -1) | grep Requeue=0}
observe:
  - name: the request
    run: sbatch-record $VALUE --wrap true
    each: [--requeue, --no-requeue, --no-requeue --requeue, --requeue --no-requeue, --requeue=expedite, --no-kill,
      --no-kill=off, --no-kill=maybe, --oom-kill-step, --oom-kill-step=0, --oom-kill-step=2, --wait-all-nodes=1,
      --wait-all-nodes=2, --delay-boot=5, --delay-boot=never]
