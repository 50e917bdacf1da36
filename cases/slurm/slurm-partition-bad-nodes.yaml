title: slurmctld dies when a partition is created with a malformed node list
description: |
  The list is refused, which leaves the new partition without a set of nodes. slurmctld goes on to walk through
  that set all the same.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=18034"]
affected: [">=22.05.6,<23.11.4"]
fixed_in: [23.11.4]
tested_on: {20.11.4: clean, 22.05.8: reproduced, 24.11.5: clean, 26.05.5: clean}
releases: ["debian:bookworm"]
only_when: an admin gives scontrol a malformed node list
pool: {single_node: true, workers: 1}
steps:
  - run: scontrol create PartitionName=typo 'Nodes=n[2-1]' > /home/alice/answer.log 2>&1
    user: root
    may_fail: true
witness:
  - {log: answer.log, matches: Invalid node name, timeout: 10}
settle: 1
failure:
  daemon: slurmctld
  signal: 11
  frames: [bit_test|slurm_bit_test, power_save_set_timeouts, update_part]
