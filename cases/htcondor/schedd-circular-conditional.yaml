title: The schedd hangs on a job whose policy refers to itself in a conditional
description: |
  When the chosen arm of ?: fails at the limit on recursion, it is evaluated a second time. That doubles the work at each
  of a thousand levels, so the schedd never comes back from the job's periodic_hold.
scheduler: htcondor
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-3814]
affected: [">=23.9.6,<25.13.2"]
unknown: ["<23.9.6"]
fixed_in: [25.13.2]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  clock: 10
  workers: 0
  config:
    submit: |
      PERIODIC_EXPR_INTERVAL = 2
      SCHEDD_NOT_RESPONDING_TIMEOUT = 30
      NOT_RESPONDING_WANT_CORE = true
steps:
  - submit: job.sub.j2
    vars: {extra: {MY.Limit: "JobStatus == 1 ? Limit : 10", periodic_hold: NumJobStarts > Limit, periodic_remove: "true"}}
witness:
  # periodic_remove is evaluated after periodic_hold.
  - {log: job.log, matches: Job was aborted, timeout: 120}
settle: 1
failure:
  daemon: schedd
  kind: hang
  frames: ["classad::Operation3::shortCircuit"]
