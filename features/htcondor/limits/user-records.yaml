title: An admin disables, edits and enables a user
scheduler: htcondor
covers: [condor_qusers, condor_prio, condor_q]
sharing: none
steps:
  - run: printf 'executable = /bin/true\ntransfer_executable = false\nhold = true\n' > job.sub
  - run: condor_submit job.sub -queue 1
witness:
  run: condor_qusers | grep alice
observe:
  - name: by herself
    run: condor_qusers -disable alice@batchlab; condor_qusers -af:l User Enabled | grep alice@
  - name: disabled
    run: >-
      condor_qusers -disable alice@batchlab -reason 'left the project' && condor_qusers -af:l User Enabled DisableReason |
      grep alice@
    user: root
  - name: a new job
    run: condor_submit job.sub -queue 1
  - name: her old job
    run: condor_prio -p 1 alice; condor_q alice -af:ln JobStatus JobPrio
  - name: edit
    each: [
      '-enable alice@batchlab', 'alice@batchlab -edit Team="red" MaxJobsRunning=2', 'alice@batchlab -edit User="other"',
      alice@batchlab -edit Team=1+, '-disable alice_nosuch@batchlab',
    ]
    run: >-
      condor_qusers $VALUE; status=$?; condor_qusers -af:l User Enabled DisableReason Team MaxJobsRunning | grep alice@; exit
      $status
    user: root
  - name: a job once more
    run: condor_submit job.sub -queue 1
  - name: a user who has had no job
    run: condor_qusers -add alice_new@batchlab && condor_qusers | grep -E '^USER|alice_new'
    user: root
