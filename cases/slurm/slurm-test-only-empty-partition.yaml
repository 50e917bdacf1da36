title: slurmctld dies on sbatch --test-only for a partition with no nodes
description: |
  Estimating a start time divides by the partition's number of CPUs. Any user can ask for it.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=24784"]
affected: [">=20.11.4,<25.11.7", ">=26.05,<26.05.2"]
unknown: ["<20.11.4"]
requires_cpu: x86_64  # ARM and POWER do not trap on a division by zero
fixed_in: [25.11.7, 26.05.2]
tested_on: {20.11.4: reproduced, 22.05.8: reproduced, 24.11.5: reproduced, 26.05.3: clean, 26.05.5: clean}
preconditions:
  - {says: a partition has no nodes, setting: PartitionName, matches: '(?i)^(?!default |.*\bnodes="?\w)'}
pool:
  single_node: true
  clock: 5
  config:
    all: |
      PartitionName=empty Nodes=""
steps:
  - run: sbatch --test-only --partition=empty,debug --wrap true > answer.log 2>&1
    may_fail: true
witness:
  - {log: answer.log, matches: to start at}
failure:
  daemon: slurmctld
  signal: 8
  frames: [job_start_data]
