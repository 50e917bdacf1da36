title: slurmctld dies when it replaces a node in a reservation whose partition was cleared
description: |
  An update may take the partition away from a reservation, but a replacement node is always sought in that partition.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=22166"]
affected: [">=20.11.4,<26.05"]
unknown: ["<20.11.4"]
fixed_in: [26.05.0]
tested_on: {20.11.4: reproduced, 22.05.8: reproduced, 24.11.5: reproduced, 26.05.5: clean}
pool:
  single_node: true
  workers: 1
steps:
  - run: scontrol create ReservationName=spare Users=alice StartTime=now Duration=60 NodeCnt=1 Flags=REPLACE
    user: root
  - {run: scontrol update ReservationName=spare PartitionName= > /tmp/answer 2>&1, user: root, may_fail: true}
  - submit: sleep.sbatch.j2
    vars: {options: [--reservation=spare]}
witness:
  - {run: "grep 'partition cannot be removed' /tmp/answer || scontrol show reservation | grep 'PartitionName=(null)'", timeout: 5}
  - {run: squeue -ht RUNNING -R spare | grep ., timeout: 15}
settle: 1
failure:
  - {daemon: slurmctld, signal: 11, frames: [_resv_node_replace]}
  - {daemon: slurmctld, signal: 11, frames: [select_nodes], after: Updated reservation=}
