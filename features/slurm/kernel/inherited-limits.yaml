title: A job that takes no limits along has those of slurmd's unit
scheduler: slurm
covers: [srun, srun --propagate]
pool: {like: guest}
steps:
  - run: srun --propagate=NONE cat /proc/self/limits /proc/self/oom_score_adj > out
witness: {run: grep 'open files' out}
observe:
  - {name: its limits, run: cat out, ignore: Max (processes|pending signals)}
  - {name: one limit of the user's, run: ulimit -n 300; srun --propagate=NOFILE bash -c 'ulimit -Sn -Sl; ulimit -Hn'}
