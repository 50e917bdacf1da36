title: Another user may look at a job, and may not change it
scheduler: htcondor
covers: [condor_q, condor_hold, condor_rm, condor_vacate_job, condor_suspend, condor_prio, condor_qedit, condor_tail]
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
  run: condor_q alice -af JobStatus | grep -x 2
observe:
  - name: his own queue
    run: condor_q -af Owner | grep -c alice
    user: bob
  - name: her job
    run: condor_q alice -af:ln Cmd Args ClaimId
    user: bob
  - name: action
    each: [
      condor_hold $id, condor_rm $id, condor_rm alice, 'condor_rm -constraint ''Owner == "alice"''', condor_vacate_job $id,
      condor_suspend $id, condor_prio -p 9 $id, condor_qedit $id Size 1, condor_tail $id,
    ]
    run: id=$(condor_q alice -af ClusterId).0; eval "$VALUE"
    user: bob
  - name: the job afterwards
    run: condor_q alice -af:ln JobStatus JobPrio Size NumShadowStarts
