title: A job goes on when its log is deleted, and the log is made again
scheduler: htcondor
covers: [log, condor_release]
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      log = job.log
      hold = true
      queue
  - run: rm job.log && condor_release alice
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the events, run: 'sed -En ''/^0(06|40)/d; s/^([0-9]{3} \S+) \S+ \S+/\1/p'' job.log | sort -s -k2,2'}
