title: condor_wait waits for some or all of the jobs in a log
scheduler: htcondor
covers: [condor_q, condor_rm, condor_wait]
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      transfer_executable = false
      requirements = false
      log = job.log
      queue 3
  - run: condor_q alice -limit 1 -af ClusterId > id
  - run: condor_rm $(< id).0
witness: {log: job.log, matches: Job was aborted}
observe:
  - name: while two jobs are left
    each: [
      job.log $id.0, -num 1 job.log, -wait 1 job.log, '-wait 1 -status job.log $id.1', -wait 1 job.log 5, nosuch.log,
      -num 0 job.log, job.log x,
    ]
    run: id=$(< id); eval "condor_wait $VALUE"
  - name: until they are gone
    run: condor_wait job.log & condor_rm alice > /dev/null; wait $!
  - name: afterwards
    each: [
      '-status job.log $id.0', '-echo job.log $id.0', '-echo:json job.log $id.0', -wait 1 -num 4 job.log, -wait 1 /dev/null,
    ]
    run: id=$(< id); eval "condor_wait $VALUE"
