title: slurmd dies on srun --cpu-bind=map_cpu with an empty list
description: |
  The affinity plugin splits the list of CPUs without looking whether there is one. Any user can take a node's slurmd down
  in this way.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=16067"]
affected: [">=22.05.8,<22.05.9"]
unknown: [">20.11.4,<22.05.8"]
fixed_in: [22.05.9]
tested_on: {20.11.4: clean, 22.05.8: reproduced, 24.11.5: clean, 26.05.5: clean}
preconditions:
  - {says: tasks are bound to CPUs, setting: TaskPlugin, matches: "(?i)affinity"}
releases: ["debian:bookworm"]
pool:
  single_node: true
  workers: 1
  config:
    all: |
      TaskPlugin=task/affinity
steps:
  - run: timeout 10 srun --exclusive --cpu-bind=map_cpu:,, echo task ran > answer.log 2>&1
    may_fail: true
witness:
  # The list is refused by srun or by slurmd. Before the bug, the task runs.
  - {log: answer.log, matches: "Failed to expand list|No list of CPU IDs|^task ran", timeout: 10}
settle: 1
failure:
  daemon: slurmd
  signal: 11
  frames: [lllp_distribution]
