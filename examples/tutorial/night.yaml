title: The schedd dies on a night like last night
scheduler: htcondor
affected: ==23.9.6
pool:
  workers: 0
  single_node: true
  config:
    submit: MAX_JOBS_PER_OWNER = 500
steps:
  - run: condor_q
  - submit: sweep.sub
    may_fail: true
witness:
  - {log: SchedLog, matches: does not evaluate to an integer, timeout: 5}
settle: 1
failure: {daemon: schedd, kind: exception, message: does not evaluate to an integer}
