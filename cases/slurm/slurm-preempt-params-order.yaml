title: slurmctld exits at start when min_exempt_priority is not last in PreemptParameters
description: |
  The number is read together with the comma and all that follows it, and is refused.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=24012"]
affected: [">=23.02,<24.11.7", ">=25.05,<25.05.5", ">=25.11,<25.11.1"]
requires: ">=23.02"
fixed_in: [24.11.7, 25.05.5, 25.11.1]
tested_on: {24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: another option follows min_exempt_priority, setting: PreemptParameters, matches: '(?i)min_exempt_priority=\d+,'}
pool:
  single_node: true
  clock: 5
  config:
    all: |
      PreemptType=preempt/partition_prio
      PreemptMode=REQUEUE
      PreemptParameters=min_exempt_priority=1000,youngest_first
witness:
  - {run: "scontrol show config | grep -q min_exempt_priority=1000,youngest_first"}
failure:
  daemon: slurmctld
  message: failed to initialize preempt plugin
