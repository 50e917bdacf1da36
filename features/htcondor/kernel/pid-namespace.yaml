title: A job sees only its own processes, and its signal is still reported
scheduler: htcondor
pool:
  like: guest
  config:
    worker: |
      USE_PID_NAMESPACES = true
      # In 23.9 no job starts that has both a PID namespace and a cgroup.
      BASE_CGROUP =
steps:
  - run: run-job job 'echo "Own = $$"; echo "SeesTheStartd = $(pgrep -c condor_startd)"; echo "Init = $(< /proc/1/comm)"; exit 3'
witness: {log: job.log, matches: Job terminated}
observe:
  - {name: its end, run: grep termination job.log}
  - {name: by a signal, run: run-job killed 'kill -TERM $$; sleep 1' && grep termination killed.log}
