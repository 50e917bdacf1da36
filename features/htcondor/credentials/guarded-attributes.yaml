title: Only a queue's superuser changes a protected attribute, and nobody an immutable one
scheduler: htcondor
covers: [condor_qedit, condor_q, condor_hold, condor_prio, condor_rm]
pool: {like: access-point}
steps:
  - run: printf 'executable = /bin/true\ntransfer_executable = false\nhold = true\n' > job.sub
  - run: condor_submit job.sub My.Ticket=1 My.Budget=1 -queue 1
  - run: condor_submit -terse /dev/null executable=/bin/true hold=true -queue 1 > /dev/null && condor_rm carol
    user: carol
witness:
  run: condor_q alice -af Ticket | grep -x 1
observe:
  - name: the owner
    each: [Ticket, Origin, Budget, Free]
    run: condor_qedit alice $VALUE 2; status=$?; condor_q alice -af:ln $VALUE; exit $status
  - name: the superuser
    each: [Ticket, Budget, Free]
    run: condor_qedit alice $VALUE 3; status=$?; condor_q alice -af:ln $VALUE; exit $status
    user: carol
  - name: the superuser acts
    each: [condor_hold, condor_prio -p 3, condor_rm]
    run: $VALUE alice
    user: carol
