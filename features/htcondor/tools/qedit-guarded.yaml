title: condor_qedit leaves alone what only the schedd may set
scheduler: htcondor
covers: [condor_q, condor_qedit]
steps:
  - submit: job.sub
    text: |
      executable = /bin/sleep
      transfer_executable = false
      arguments = 600
      log = job.log
      hold = true
      priority = $(Process)
      +Colour = "$CHOICE(Process, red, green, blue)"
      queue 3
witness:
  run: condor_q alice -af ProcId | grep -x 2
observe:
  - name: attribute
    each: [
      'Owner "nobody"', 'User "nobody@batchlab"', ClusterId 5, ProcId 7, 'MyType "Machine"', 'GlobalJobId "x"', QDate 1,
      JobUniverse 7, 'AuthTokenSubject "x"', 'x509userproxysubject "x"', 'AccountingGroup "g.alice"', NiceUser true,
      RequestMemory 2048, 'JobPrio "high"', JobLeaseDuration 5, JobStatus 5,
    ]
    run: |
      set -- $VALUE; id=$(condor_q alice -limit 1 -af ClusterId).0
      condor_qedit $id "$@"; status=$?; condor_q $id -af:lrn $1; exit $status
