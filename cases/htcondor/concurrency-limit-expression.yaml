title: Jobs overrun a concurrency limit that is given as an expression
description: |
  Before it reuses a claim, the schedd compares the job's limits with the claim's, but evaluates them without the machine.
  Limits that name a machine attribute come out empty, and the job starts on a claim that no limit was charged for.
scheduler: htcondor
tags: [schedd, wrong-accounting]
references: [https://github.com/htcondor/htcondor/commit/bb7dfdb627]
affected: [">=23.9.6,<24.7.3"]
unknown: ["<23.9.6"]
fixed_in: [24.7.3]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  clock: 3
  workers: 1
  config:
    manager: UPLINK_LIMIT = 1
    worker: |
      Network = "uplink"
      STARTD_ATTRS = $(STARTD_ATTRS) Network
steps:
  - submit: job.sub.j2
    vars: {queue: 3, extra: {concurrency_limits_expr: TARGET.Network}}
witness:
  - {log: job.log, matches: Job executing, timeout: 30}
checks:
  - {name: only one job runs, log: job.log, absent: '^001 \(001\.00[12]'}
settle: 6
failure: {kind: check, check: only one job runs}
