title: A job whose starter and claim are gone stays running until its lease ends
description: |
  The shadow learns that the job is no longer on the machine, but still tries to stop the starter. When that fails it
  sleeps for the rest of the lease, 40 minutes by default, before the job can run again.
scheduler: htcondor
tags: [shadow, stuck-job]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-2997]
affected: [">=23.9.6,<23.10.24", ">=24,<24.0.7", ">=24.1,<24.7.3"]
unknown: ["<23.0.24", ">=23.1,<23.9.6"]
fixed_in: [23.0.24, 23.10.24, 24.0.7, 24.7.3]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  clock: 8
  workers: 1
  config:
    worker: CLAIM_WORKLIFE = 0
steps:
  - submit: job.sub.j2
  - wait: {log: job.log, matches: Job executing}
  - kill: starter
witness:
  - {log: job.log, matches: Job reconnection failed, timeout: 30}
checks:
  - {name: the job runs again, log: job.log, matches: Job executing, count: 2, timeout: 40}
settle: 1
failure: {kind: check, check: the job runs again}
