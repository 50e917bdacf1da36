title: A strict DAGMan fails a finished DAG that has a late materialization node
description: |
  The last check of the event log takes the events of the factory's cluster for those of a job that never ended. That warning
  is fatal if DAGMAN_USE_STRICT is 3.
scheduler: htcondor
tags: [dagman, wrong-result]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-2673]
affected: [">=23.9.6,<24.2.1"]
unknown: ["<23.9.6"]
fixed_in: [24.2.1]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
preconditions:
  - {says: DAGMan takes every warning for an error, setting: DAGMAN_USE_STRICT, matches: "^3$"}
pool:
  single_node: true
  workers: 0
  clock: 4
  config:
    submit: |
      DAGMAN_USER_LOG_SCAN_INTERVAL = 1
      DAGMAN_USE_STRICT = 3
      DAGMAN_USE_DIRECT_SUBMIT = false
  files:
    submit:
      /home/alice/node.sub: |
        universe = local
        executable = /bin/true
        max_materialize = 2
        queue 2
steps:
  - {submit: work.dag, text: JOB A node.sub}
witness:
  - {log: work.dag.dagman.out, matches: ULOG_CLUSTER_REMOVE}
  - {log: work.dag.dagman.out, matches: EXITING WITH STATUS}
checks:
  - name: the DAG succeeds
    run: grep -E 'BAD EVENT|EXITING WITH' work.dag.dagman.out
    matches: EXITING WITH STATUS 0
    once: true
settle: 1
failure: {kind: check, check: the DAG succeeds, message: BAD EVENT}
