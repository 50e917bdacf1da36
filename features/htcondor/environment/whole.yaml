title: A job starts with a small environment of HTCondor's making
scheduler: htcondor
steps:
  - submit: job.sub
    text: |
      log = job.log
      executable = /usr/bin/env
      transfer_executable = false
      output = out
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the environment
    run: sed 's/=/ = /' out
    sort: true
    mask: (?<=STARTER_PID = )\d+
