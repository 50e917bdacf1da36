title: DAGMan aborts on a dependency that is declared twice
description: |
  The second declaration of A before B miscounts B's parents. There is no ticket for it; that 25.13.2, which rewrote
  DAGMan's edges, is the first fixed release is an inference.
scheduler: htcondor
references:
  - "https://opensciencegrid.atlassian.net/browse/HTCONDOR-2690 (the rewrite)"
  - "https://github.com/htcondor/htcondor/commit/dbb9ebacb7 (removes the assertion)"
affected: ["==23.9.6"]
unknown: ["<23.9.6", ">23.9.6,<25.13.2"]
fixed_in: [25.13.2]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  clock: 5
  config:
    submit: |
      DAGMAN_USER_LOG_SCAN_INTERVAL = 1
  files:
    submit:
      /home/alice/node.sub: |
        executable = /bin/true
        transfer_executable = false
        queue
steps:
  - submit: duplicate-edge.dag
witness:
  - {log: duplicate-edge.dag.dagman.out, matches: All jobs Completed, timeout: 120}
failure:
  daemon: dagman
  kind: exception
  message: Assertion ERROR on \(_numparents ==
