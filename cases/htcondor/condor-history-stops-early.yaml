title: condor_history misses a job when an older one left the queue after it
description: |
  A search for one job ends at the first record that completed before its cluster was submitted. Records are in the order in
  which jobs left the queue, so one that was kept there hides those before it.
scheduler: htcondor
tags: [condor_history, wrong-result]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-3837]
affected: [">=23.9.6,<24.0.23", ">=24.1,<24.12.23", ">=25,<25.0.13", ">=25.1,<25.13.2"]
unknown: ["<23.9.6"]
fixed_in: [24.0.23, 24.12.23, 25.0.13, 25.13.2]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  workers: 0
  clock: 4
steps:
  - submit: job.sub.j2
    vars: {arguments: 0, extra: {universe: local, leave_in_queue: JobStatus == 4}}
  - wait: {run: condor_q 1.0 -af JobStatus | grep -x 4}
  # The second cluster has to be submitted in a later second than the one in which the first completed.
  - sleep: 2
  - submit: job.sub.j2
    vars: {queue: 2}
  - run: condor_rm 2.0
  - wait: {run: "condor_history -af ClusterId ProcId | grep -x '2 0'"}
  - run: condor_rm 1.0
  - wait: {run: "condor_history -af ClusterId ProcId | grep -x '1 0'"}
  - run: condor_rm 2.1
witness:
  - {run: "condor_history -af ClusterId ProcId | xargs | grep -x '2 1 1 0 2 0'"}
checks:
  - {name: the job is found by its id, run: condor_history 2.0 -af ClusterId ProcId, matches: ^2 0$, once: true}
settle: 1
failure: {kind: check, check: the job is found by its id}
