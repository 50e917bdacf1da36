title: slurmctld dies on a step that has fewer tasks than nodes
description: |
  A partition's MinNodes widens a one-task srun to two nodes. To pick cores on the second node, slurmctld divides by the
  number of tasks there, which is zero.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=15857"]
affected: [">=22.05.5,<22.05.9"]
requires: [">=22.05,<25"]  # 20.11 cannot launch such a step, and 26.05 refuses the job
requires_cpu: x86_64  # ARM and POWER do not trap on a division by zero
fixed_in: [22.05.9]
tested_on: {22.05.8: reproduced, 24.11.5: clean}
preconditions:
  - {says: a partition has a minimum number of nodes, setting: PartitionName, matches: '(?i)minnodes=([2-9]|[1-9][0-9])'}
releases: ["debian:bookworm"]
pool:
  config:
    all: |
      PartitionName=wide Nodes=n1,n2 MinNodes=2
steps:
  - run: timeout 4 srun --partition=wide -n1 printenv SLURM_JOB_NODELIST > answer.log 2>&1
    may_fail: true
witness:
  # A later slurmctld may put such a step off, rather than run it.
  - {log: answer.log, matches: '^n\[1-2\]|pending job step', timeout: 5}
settle: 1
failure:
  daemon: slurmctld
  signal: 8
  frames: [step_create]
