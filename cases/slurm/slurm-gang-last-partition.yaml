title: slurmctld dies when the last partition is deleted under gang scheduling
description: |
  With no partition left, the gang scheduler makes no list of its own partitions, and then walks that list all the same.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=23710"]
affected: [">=20.11.4,<25.11"]
unknown: ["<20.11.4"]
fixed_in: [25.11.0]
tested_on: {20.11.4: reproduced, 22.05.8: reproduced, 24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs are gang scheduled, setting: PreemptMode, matches: "(?i)gang"}
pool:
  single_node: true
  workers: 0
  config: {all: PreemptMode=GANG}
steps:
  - {run: scontrol delete PartitionName=debug, user: root, may_fail: true}
witness:
  - {run: scontrol show partition | grep 'No partitions', timeout: 10}
settle: 1
failure: {daemon: slurmctld, signal: 11, frames: [gs_reconfig]}
