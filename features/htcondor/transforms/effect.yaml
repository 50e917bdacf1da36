title: A job runs as it was transformed
scheduler: htcondor
covers: [condor_history]
pool: {like: access-point}
steps:
  - submit: job.sub
    text: |
      executable = /usr/bin/printenv
      transfer_executable = false
      should_transfer_files = yes
      arguments = FROM_THE_SITE OWN
      environment = OWN=1
      +Rule = "program"
      output = out
      log = job.log
      queue
witness:
  run: condor_history alice -af ProcId | grep .
observe:
  - name: the output
    run: cat out
  - name: the record
    run: condor_history alice -af:ln Budget Environment ExitCode
