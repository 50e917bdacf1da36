title: condor_prio sets and shifts the priority of jobs
scheduler: htcondor
covers: [condor_q, condor_prio]
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      transfer_executable = false
      requirements = false
      log = job.log
      queue 3
  - run: condor_q alice -limit 1 -af ClusterId > id
witness:
  run: condor_q alice -af ProcId | grep -x 2
observe:
  - name: priority
    each: [
      '-p 5 $id', +3 $id.1, '-10 $id.2', -p -2 alice, +1 $id.0 $id.0, '-p 2147483647 $id.0', +1 $id.0, '-p high $id.1',
      '-p 1 $id.9', -p 1 nosuch, $id,
    ]
    run: id=$(< id); eval "condor_prio $VALUE"; status=$?; condor_q alice -af JobPrio | paste -s; exit $status
