title: The submitter ad has LocalJobsIdle and LocalJobsRunning the wrong way round
description: |
  The schedd assigns each count to the other's attribute, and has done so since it first had them.
scheduler: htcondor
tags: [schedd, wrong-result]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-3456]
affected: [">=8.5.3,<24.0.16", ">=24.1,<24.12.16", ">=25,<25.0.6", ">=25.1,<25.6.1"]
requires: ">=8.5.3"
fixed_in: [24.0.16, 24.12.16, 25.0.6, 25.6.1]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  clock: 3
  workers: 0
  config:
    submit: START_LOCAL_UNIVERSE = TotalLocalJobsRunning < 1
steps:
  - submit: job.sub.j2
    vars: {queue: 3, extra: {universe: local}}
  - wait: {log: job.log, matches: Job executing}
witness:
  - {run: "condor_status -submitters -af LocalJobsRunning LocalJobsIdle | grep -Ex '1 2|2 1'"}
checks:
  - name: one runs and two wait
    run: condor_status -submitters -af LocalJobsRunning LocalJobsIdle
    matches: '^1 2$'
    timeout: 5
settle: 1
failure: {kind: check, check: one runs and two wait}
