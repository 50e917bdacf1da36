title: A job has the limits of the master's unit, but for those that it sets
scheduler: htcondor
covers: [stack_size, coresize]
pool: {like: guest}
steps:
  - run: run-job job 'cat /proc/self/limits /proc/self/oom_score_adj; grep -E "^(NoNewPrivs|CapEff)" /proc/self/status' > /dev/null
witness: {run: grep 'open files' job.out}
observe:
  - {name: its limits, run: cat job.out, ignore: Max (pending signals|core file size)}
  - {name: its own, run: run-job own 'ulimit -s -c' 'stack_size = 4194304' 'coresize = 1048576'}
