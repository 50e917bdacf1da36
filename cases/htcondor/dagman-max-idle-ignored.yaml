title: DAGMan submits past DAGMAN_MAX_JOBS_IDLE
description: |
  condor_submit_dag always passes its own default of 1000 on DAGMan's command line, and that overrides the configured limit.
scheduler: htcondor
tags: [dagman, wrong-result]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-3011]
affected: [">=23.8.1,<23.10.25", ">=24,<24.0.8", ">=24.1,<24.8.1"]
fixed_in: [23.10.25, 24.0.8, 24.8.1]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
preconditions:
  - {says: the site limits the idle jobs of a DAG, setting: DAGMAN_MAX_JOBS_IDLE, matches: "^(?!1000$)"}
pool:
  single_node: true
  workers: 0
  clock: 4
  config:
    submit: |
      DAGMAN_USER_LOG_SCAN_INTERVAL = 1
      DAGMAN_MAX_JOBS_IDLE = 1
      DAGMAN_MAX_SUBMITS_PER_INTERVAL = 1
  files:
    submit:
      /home/alice/node.sub: |
        executable = /bin/true
        queue
steps:
  - submit: work.dag
    text: |
      JOB A node.sub
      JOB B node.sub
      JOB C node.sub
      JOB D node.sub
  - wait: {log: work.dag.dagman.out, matches: ULOG_SUBMIT}
  # The pool has no worker, so every job stays idle. DAGMan can submit one in each second.
  - sleep: 6
witness:
  - {log: work.dag.dagman.out, matches: 'DAGMAN_MAX_JOBS_IDLE setting: 1$'}
checks:
  - name: the other nodes are held back
    run: condor_q -constraint 'JobStatus == 1' -af DAGNodeName | wc -l
    matches: ^[12]$
    once: true
settle: 1
failure: {kind: check, check: the other nodes are held back, message: '\b[34]\b'}
