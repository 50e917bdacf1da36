title: slurmctld dies when a node set with a malformed host list is used
description: |
  The set's host list is not read until the set is used, and the failure to parse it then goes unnoticed.
scheduler: slurm
references: ["https://github.com/SchedMD/slurm/commit/0c960dac172221848baf66e3ccd312904c964818"]
affected: [">=23.11,<25.11"]
requires: ">=22.05"
fixed_in: [25.11.0]
tested_on: {22.05.8: clean, 24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: there are node sets, setting: NodeSet}
only_when: a node set has a malformed host list
pool:
  single_node: true
  workers: 0
  config:
    all: NodeSet=rack Nodes=n[9-1]
steps:
  - {run: scontrol create PartitionName=new Nodes=rack, user: root, may_fail: true}
witness:
  - {log: slurmctld.log, matches: Invalid range.*9-1, timeout: 5}
settle: 1
failure: {daemon: slurmctld, signal: 11, frames: [hostlist_push, nodespec_to_hostlist]}
