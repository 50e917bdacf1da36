title: One DAG node's VARS reach later nodes that share its SUBMIT-DESCRIPTION
description: |
  DAGMan parses a named description once, and writes each node's variables into that one copy. A node that does not set a
  variable runs with the value that an earlier node gave it.
scheduler: htcondor
tags: [dagman, wrong-result]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-2607]
affected: [">=23.9.6,<24.1.1"]
unknown: ["<23.9.6"]
fixed_in: [24.1.1]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  workers: 0
  clock: 4
  config:
    submit: |
      DAGMAN_USER_LOG_SCAN_INTERVAL = 1
steps:
  - submit: work.dag
    text: |
      SUBMIT-DESCRIPTION echo {
        universe = local
        executable = /bin/echo
        arguments = run $(option)
        output = $(JOB).out
      }
      JOB A echo
      JOB B echo
      VARS A option="overwrite"
      PARENT A CHILD B
witness:
  - {log: A.out, matches: ^run overwrite$}
  - {log: B.out, matches: ^run}
checks:
  - {name: the second node has no option, run: cat B.out, matches: ^run$, once: true}
settle: 1
failure: {kind: check, check: the second node has no option}
