title: condor_who shows the jobs and daemons of a worker
scheduler: htcondor
covers: [condor_who]
pool: {like: access-point}
steps:
  - submit: job.sub
    text: |
      executable = /bin/sleep
      transfer_executable = false
      arguments = 600
      log = job.log
      queue
  - wait:
      run: condor_q alice -af JobStatus RemoteHost | grep '^2 slot' && grep 'Job executing' job.log
witness:
  run: condor_who -af RemoteOwner | grep alice
observe:
  - name: the table
    run: condor_who | grep -E 'OWNER|alice'; exit ${PIPESTATUS[0]}
    mask: \b1_\d+|(?<=DURATION )\d+|\S*/execute/\S*
  - name: attributes
    run: condor_who -af:l RemoteOwner JobId State ClientMachine | grep alice
  - name: the daemons
    run: condor_who -quick | grep -E '^(IsReady|MASTER|SCHEDD|STARTD) ='
  - name: waiting for them
    run: condor_who -wait:5 IsReady | grep ^IsReady
