title: The startd aborts if PREEMPT is set to nothing
description: |
  An empty value takes away the built-in default, and the startd treats a missing policy expression as fatal. A
  reconfiguration with such a line ends the startd and every job under it.
scheduler: htcondor
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-2894]
affected: [">=23.9.6,<24.7.3"]
unknown: ["<23.9.6"]
fixed_in: [24.7.3]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
only_when: the config sets PREEMPT, or another policy expression, to nothing
pool:
  single_node: true
  workers: 1
steps:
  - reconfigure: PREEMPT =
    node: worker
    may_fail: true
    timeout: 10
witness:
  - {log: StartLog, matches: Got SIGHUP, timeout: 5}
  - {run: "condor_config_val -startd PREEMPT 2>&1 | grep -x 'Not defined.*'", node: worker, timeout: 5}
settle: 1
failure:
  daemon: startd
  kind: exception
  message: Required attribute "PREEMPT" is not defined
