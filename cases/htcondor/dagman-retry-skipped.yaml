title: DAGMan skips the RETRY of a node whose last job succeeds after another has failed
description: |
  Whether to retry is decided from the job that ends last, and not from the whole node. The node is then neither retried nor
  counted as failed, and DAGMan gives up with a search for a cycle.
scheduler: htcondor
tags: [dagman, lost-job]
references:
  - "https://opensciencegrid.atlassian.net/browse/HTCONDOR-3019 (a feature, which fixed this in passing)"
  - https://github.com/htcondor/htcondor/commit/56580c249d
affected: [">=23.9.6,<24.8.1"]
unknown: ["<23.9.6"]
fixed_in: [24.8.1]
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
      /home/alice/node.sh: |
        #!/bin/sh
        # On the first try job 0 fails, and then job 1 succeeds. On the second both succeed.
        [ $1 = 1 ] && exit 0
        until [ -e go.$2 ]; do sleep 0.5; done
        [ $2 = 1 ]
      /home/alice/node.sub: |
        universe = local
        executable = node.sh
        arguments = $(RETRY) $(Process)
        log = job.log
        queue 2
steps:
  - submit: work.dag
    text: |
      JOB A node.sub
      RETRY A 1
  - wait: {log: job.log, matches: Job executing, count: 2}
  # Both jobs have to end between two of DAGMan's looks at the log, or it removes the second.
  - pause: dagman
  - run: touch go.0
  - wait: {log: job.log, matches: Job terminated}
  - run: touch go.1
  - wait: {log: job.log, matches: Job terminated, count: 2}
  - resume: dagman
witness:
  - {log: work.dag.dagman.out, matches: 'completed successfully, but status is STATUS_ERROR'}
  - {log: work.dag.dagman.out, matches: EXITING WITH STATUS}
checks:
  - name: the node is retried and succeeds
    run: grep -E 'Retrying node|no cycle found|EXITING WITH' work.dag.dagman.out
    matches: EXITING WITH STATUS 0
    once: true
settle: 1
failure: {kind: check, check: the node is retried and succeeds, message: no cycle found}
