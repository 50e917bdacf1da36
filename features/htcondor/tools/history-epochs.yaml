title: Each start of a job leaves a record, on the access point and on the worker
scheduler: htcondor
covers: [condor_history]
pool: {like: access-point}
steps:
  - submit: job.sub
    text: |
      executable = /bin/false
      transfer_executable = false
      should_transfer_files = yes
      max_retries = 1
      log = job.log
      queue
witness:
  run: condor_history alice -af ClusterId | grep .
  timeout: 60
observe:
  - name: epochs
    each: ['', -forwards, -limit 1]
    run: condor_history alice -epochs $VALUE -af:jln NumShadowStarts ExitCode
  - name: the job's record
    run: condor_history alice -af:jln NumShadowStarts NumJobStarts ExitCode
  - name: the worker's records
    run: condor_history -startd alice -af:jln ExitCode
