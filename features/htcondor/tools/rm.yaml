title: condor_rm removes jobs by id, constraint and owner
scheduler: htcondor
covers: [condor_q, condor_rm, condor_history]
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      transfer_executable = false
      requirements = false
      log = job.log
      queue 3
  - run: condor_q alice -limit 1 -af ClusterId > id
  - run: condor_submit job.sub 'leave_in_queue = true'
witness:
  run: condor_q alice -af ProcId | grep -x 2
observe:
  - name: removal
    each: [
      $id.9, '99999999', nosuch, -constraint false, '-constraint 1+', '-forcex $id.0', "-reason 'not needed' $id.0",
      '-totals -constraint "ClusterId == $id && ProcId == 1"', $id,
    ]
    run: id=$(< id); eval "condor_rm $VALUE"
  - name: jobs that stay
    run: |
      while [ -n "$(condor_q $(< id) -af ProcId)" ]; do sleep 0.2; done
      condor_rm alice && condor_q alice -af:j JobStatus && condor_rm -forcex alice
  - name: the records
    run: |
      while [ -n "$(condor_q alice -af ProcId)" ]; do sleep 0.2; done
      condor_history alice -af:j JobStatus LastJobStatus RemoveReason
    sort: true
