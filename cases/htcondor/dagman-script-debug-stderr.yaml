title: SCRIPT DEBUG for a script's output makes its writes to standard error fail
description: |
  DAGMan gives the script a pipe for the stream that is to be recorded, and no usable descriptor for the other. A script that
  checks its writes then fails, and its node with it.
scheduler: htcondor
tags: [dagman, wrong-result]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-3681]
affected: [">=23.9.6,<25.10.1"]
unknown: [">=23.3.0,<23.9.6"]
requires: ">=23.3.0"
fixed_in: [25.10.1]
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
      /home/alice/pre.sh: |
        #!/bin/sh -e
        echo staging
        echo nothing to stage >&2
steps:
  - submit: work.dag
    text: |
      JOB A node.sub NOOP
      SCRIPT DEBUG pre.out STDOUT PRE A pre.sh
witness:
  - {log: pre.out, matches: ^staging$}
  - {log: work.dag.dagman.out, matches: EXITING WITH STATUS}
checks:
  - name: the script succeeds
    run: grep -iE 'PRE script of (node|job)|EXITING WITH' work.dag.dagman.out
    matches: EXITING WITH STATUS 0
    once: true
settle: 1
failure: {kind: check, check: the script succeeds, message: failed with status}
