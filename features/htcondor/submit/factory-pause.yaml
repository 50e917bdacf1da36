title: A factory is paused, edited, resumed and removed
scheduler: htcondor
covers: [condor_rm, max_materialize, requirements, condor_hold, condor_qedit, condor_release]
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      log = job.log
      requirements = false
      +Colour = "red"
      +N = $(Process)
      max_materialize = 1
      queue 4
  - wait: {run: condor_q alice -af ClusterId | grep . > id, timeout: 60}
  - run: condor_hold $(< id) && condor_qedit $(< id) Colour '"blue"'
  - wait: {log: job.log, matches: Materialization Paused, timeout: 60}
  - run: condor_q -factory alice -af:ln JobMaterializePaused JobMaterializePauseReason && condor_rm $(< id).0
  - wait: {log: job.log, matches: Job was aborted, timeout: 60}
  - run: condor_release $(< id)
    may_fail: true
  - wait: {run: condor_q alice -af ProcId | grep -qx 1, timeout: 60}
  - run: condor_q alice -af:ln ProcId N Colour JobStatus && condor_rm $(< id)
witness: {log: job.log, matches: Cluster removed, timeout: 60}
observe:
  - {name: the factory's events, run: 'sed -n ''/^03[5-8]/,/^\.\.\./p'' job.log'}
