title: An owner runs one job at a time on the access point, the highest priority first
scheduler: htcondor
covers: [priority]
pool: {like: access-point}
steps:
  - submit: job.sub
    text: |
      universe = scheduler
      executable = /bin/sh
      arguments = "-c 'echo start $(priority) >> trace; sleep 0.5; echo end >> trace'"
      log = job.log
      queue priority in (0, 5, -5)
witness: {log: job.log, matches: 'Job terminated\.', count: 3}
observe:
  - name: the order
    run: cat trace
