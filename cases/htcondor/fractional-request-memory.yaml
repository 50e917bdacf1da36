title: A job whose RequestMemory has a fraction matches but never starts
description: |
  The startd rounds a request up only if the result is an integer. It cuts the fraction off instead, and the job then does
  not fit the dynamic slot that was made for it.
scheduler: htcondor
tags: [startd, stuck-job]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-3423]
affected: [">=23.9.6,<24.0.16", ">=24.1,<24.12.16", ">=25,<25.0.6", ">=25.1,<25.6.1"]
unknown: ["<23.9.6"]
fixed_in: [24.0.16, 24.12.16, 25.0.6, 25.6.1]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  clock: 3
  workers: 1
steps:
  - submit: job.sub.j2
    vars: {arguments: 0, extra: {request_memory: 302, log: whole.log}}
  - wait: {log: whole.log, matches: Job terminated}
  - wait: {run: "condor_status -af SlotType | grep -c . | grep -x 1"}
  - submit: job.sub.j2
    vars: {extra: {request_memory: 201 * 1.5}}
witness:
  - {log: NegotiatorLog, matches: Successfully matched, count: 2, timeout: 20}
checks:
  - {name: the job starts, log: job.log, matches: Job executing, timeout: 15}
settle: 1
failure: {kind: check, check: the job starts}
