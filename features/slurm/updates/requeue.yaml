title: A requeued job starts again, and both runs are recorded
description: The pause is for the job's credential, which stays revoked within the second of the requeue.
scheduler: slurm
covers: [scontrol, sacct]
pool: {like: managed}
steps:
  - run: >-
      sbatch --parsable --open-mode append -o out --wrap 'echo restarts: $SLURM_RESTART_COUNT; [ -n "$SLURM_RESTART_COUNT" ] ||
      exec sleep 600' > id
  - wait: {run: grep restarts out}
  - run: scontrol requeue $(<id) && await $(<id) 'PENDING.*BeginTime'
  - sleep: 2
  - run: scontrol update job $(<id) StartTime=now
witness: {run: sacct -nX -j $(<id) -o state | grep COMPLETED}
observe:
  - {name: its output, run: cat out}
  - {name: the job, run: scontrol show job $(<id)}
  - {name: its records, run: 'sacct -DP -j $(<id) -o JobID,State,ExitCode,Restarts,Flags'}
