title: DAGMan fails a finished DAG whose SERVICE node was queued before any other
description: |
  A consistency check overlooks service nodes, and resets the count of idle jobs while only such a job is queued. The count is
  negative once that job starts, which is a fatal error when the DAG ends.
scheduler: htcondor
tags: [dagman, wrong-result]
references:
  - https://opensciencegrid.atlassian.net/browse/HTCONDOR-2675
  - https://github.com/htcondor/htcondor/commit/3596ad274f
affected: [">=23.9.6,<24.0.2", ">=24.1,<24.2.1"]
unknown: ["<23.9.6"]
fixed_in: [24.0.2, 24.2.1]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  workers: 0
  clock: 4
  config:
    submit: |
      DAGMAN_USER_LOG_SCAN_INTERVAL = 1
  files:
    submit:
      /home/alice/node.sub: |
        universe = local
        executable = /bin/true
        queue
      /home/alice/service.sub: |
        universe = local
        executable = /bin/sleep
        arguments = 600
        queue
      /home/alice/pre.sh: |
        #!/bin/sh
        until grep -q 'ULOG_EXECUTE.* Node S ' work.dag.dagman.out; do sleep 0.5; done
steps:
  - submit: work.dag
    text: |
      SERVICE S service.sub
      JOB A node.sub
      SCRIPT PRE A pre.sh
witness:
  - {log: work.dag.dagman.out, matches: 'Node A job proc .* completed successfully'}
  - {log: work.dag.dagman.out, matches: EXITING WITH STATUS}
checks:
  - name: the DAG succeeds
    run: grep -E 'DAGMan thinks|EXITING WITH' work.dag.dagman.out
    matches: EXITING WITH STATUS 0
    once: true
settle: 1
failure: {kind: check, check: the DAG succeeds, message: DAGMan thinks there are}
