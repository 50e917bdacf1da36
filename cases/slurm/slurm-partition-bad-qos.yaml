title: slurmctld dies when a partition is given a QOS that does not exist
description: |
  Where QOS is not enforced, looking up an unknown name succeeds without a result, which is then used.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=22792"]
affected: [">=23.11,<24.11.6", ">=25.05,<25.05.1"]
fixed_in: [24.11.6, 25.05.1]
tested_on: {20.11.4: clean, 22.05.8: clean, 24.11.5: reproduced, 26.05.3: clean, 26.05.5: clean}
only_when: an admin gives a partition a QOS that does not exist
pool:
  single_node: true
  clock: 5
steps:
  - run: scontrol update PartitionName=debug QOS=nosuchqos > /tmp/answer 2>&1
    user: root
    may_fail: true
witness:
  # Releases before the bug take the name unchecked.
  - {run: "grep -i 'invalid qos' /tmp/answer || scontrol show partition debug | grep QoS=nosuchqos"}
failure:
  daemon: slurmctld
  signal: 11
  frames: [update_part]
