title: A job asks for its starter's log
scheduler: htcondor
covers: [starter_debug, starter_log]
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      log = job.log
      starter_debug = D_FULLDEBUG
      starter_log = starter.txt
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the log, run: grep -c -m1 'Create_Process succeeded' starter.txt}
