title: A factory stops at an item from which no job can be made
scheduler: htcondor
covers: [max_materialize, requirements]
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      log = job.log
      requirements = false
      +N = $(Item)
      max_materialize = 5
      queue in (1, 2, 3+, 4)
witness: {log: job.log, matches: Materialization Paused|Cluster removed, timeout: 60}
observe:
  - name: the factory
    run: condor_q -factory alice -af:ln JobMaterializePaused JobMaterializePauseReason JobMaterializeNextProcId
  - {name: the jobs, run: condor_q alice -af:ln ProcId N}
