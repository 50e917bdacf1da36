title: condor_watch_q follows jobs until a condition holds
scheduler: htcondor
covers: [condor_watch_q, condor_q]
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      transfer_executable = false
      requirements = false
      log = job.log
      queue 3
  - run: condor_q alice -limit 1 -af ClusterId > id
witness: {log: job.log, matches: submitted, count: 3}
observe:
  - name: into a pipe
    run: condor_watch_q -no-color -no-refresh -no-updated-at -no-progress -exit all,idle
  - name: on a terminal
    each: ['-files job.log -groupby log -exit any,idle,3', '-users alice -no-table -summary-type percentages -exit none,held']
    run: script -qec "stty cols 120 rows 40; condor_watch_q -no-color -no-refresh -no-updated-at $VALUE" /dev/null
