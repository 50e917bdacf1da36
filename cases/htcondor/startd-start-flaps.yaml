title: The startd dies when START turns false just as a static slot is claimed
description: |
  START is evaluated again once the claim is accepted. If it is false by then, the claim is freed while it is still in
  use. A random START makes that happen by chance. The fix may be only partial.
scheduler: htcondor
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-3013]
affected: [">=23.9.6,<23.10.24", ">=24,<24.0.7", ">=24.1,<24.7.3"]
unknown: ["<23.0.24", ">=23.1,<23.9.6"]
fixed_in: [23.0.24, 23.10.24, 24.0.7, 24.7.3]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
trials: 3
preconditions:
  - {says: START is not constant, setting: START, matches: '(?i)^(?!(true|false)$)'}
pool:
  single_node: true
  clock: 4
  config:
    worker: |
      SLOT_TYPE_1 = cpus=1
      SLOT_TYPE_1_PARTITIONABLE = false
      NUM_SLOTS_TYPE_1 = 4
      START = random(2) == 0
      CLAIM_WORKLIFE = 0
steps:
  - submit: job.sub.j2
    vars: {arguments: 0, queue: 40}
witness:
  - {log: StartLog, matches: Request accepted, count: 10, timeout: 180}
  - {log: StartLog, matches: "(?i)claim.* refused|requirements not satisfied|START is false", count: 10, timeout: 180}
failure:
  daemon: startd
  signal: 11
  frames: [accept_request_claim]
