title: htcondor2 removes nothing when Schedd.act() is given a cluster id
description: |
  A string that has a cluster id and no process id is sent to the schedd as the id of one job, and matches none. The call
  raises nothing, and the jobs stay in the queue.
scheduler: htcondor
tags: [python, wrong-result]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-2979]
affected: [">=23.9.6,<24.9.2"]
unknown: ["<23.9.6"]
fixed_in: [24.9.2]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  workers: 0
steps:
  - submit: job.sub.j2
    vars: {queue: 2}
  - run: python3 -c 'import htcondor2 as h; print(h.Schedd().act(h.JobAction.Remove, "1"))' > act.log
witness:
  - {log: act.log, matches: TotalSuccess, timeout: 5}
checks:
  - {name: no job of the cluster is idle, run: condor_q -constraint 'JobStatus == 1' -af ProcId | wc -l, matches: ^0$, once: true}
settle: 1
failure: {kind: check, check: no job of the cluster is idle}
