title: A slot's START expression turns jobs away
scheduler: htcondor
covers: [condor_history, condor_q]
pool: {like: slots}
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      transfer_executable = false
      log = job.log
      +Unwelcome = $(Process) == 0
      queue 2
witness:
  run: condor_history alice -af ProcId | grep .
observe:
  - name: the job that ran
    run: condor_history alice -af:ln ProcId
  - name: the job that waits
    run: condor_q alice -af:ln ProcId JobStatus NumJobMatches
  - name: the slot's reasons
    run: condor_q alice -better-analyze:reverse -mconstraint 'Name == "slot3@ep2"' | grep -iE 'unwelcome|wantslot'
