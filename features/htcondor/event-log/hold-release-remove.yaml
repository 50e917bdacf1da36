title: A hold, a release and a removal are logged with their reasons
scheduler: htcondor
covers: [requirements, condor_hold, condor_release, condor_wait]
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      log = job.log
      requirements = false
      queue
  - run: condor_hold alice -reason $'first line\nsecond line' -subcode 4
  - wait: {log: job.log, matches: Job was held, timeout: 60}
  - run: condor_release alice -reason 'go on'
  - wait: {log: job.log, matches: Job was released, timeout: 60}
  - run: condor_rm alice -reason '...'
witness: {log: job.log, matches: Job was aborted, timeout: 60}
observe:
  - {name: the log, run: cat job.log}
  - {name: reading it back, run: condor_wait -wait 5 -echo job.log}
