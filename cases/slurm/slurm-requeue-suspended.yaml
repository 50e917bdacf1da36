title: slurmctld reads a purged job that was requeued while it was suspended
description: |
  Each node keeps a list of its jobs, and a suspended job that is requeued is never taken off it. Long after that job has
  been purged, placing a job from another partition on the node follows the stale pointer.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=24360"]
affected: [">=23.11.7,<26.05"]
requires: ">=23.11.7"
fixed_in: [26.05.0]
tested_on: {24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs can share cores, setting: PartitionName, matches: "(?i)(OverSubscribe|Shared)=(yes|force)"}
pool:
  single_node: true
  workers: 1
  clock: 5
  config:
    all: |
      MinJobAge=2
      PartitionName=debug Nodes=ALL Default=YES OverSubscribe=YES
      PartitionName=solo Nodes=ALL
  environment: {MALLOC_PERTURB_: "165", GLIBC_TUNABLES: glibc.malloc.tcache_count=0}
steps:
  - repeat: 2
    steps: [{submit: sleep.sbatch.j2, vars: {options: [--oversubscribe, --mem=100]}}]
  # It is submitted early, so that its record cannot take the place of the freed one.
  - run: sbatch --hold --partition=solo --mem=100 --wrap true
  - wait: {run: "test $(squeue -ht RUNNING | wc -l) = 2", timeout: 15}
  - {run: scontrol suspend 1 && scontrol requeuehold 1, user: root}
  - wait: {run: squeue -hj 1 -o %T | grep -x PENDING, timeout: 15}
  - run: scancel 1
  - wait: {run: "scontrol show job 1 2>&1 | grep 'Invalid job id'", timeout: 20}
  - {run: scontrol release 3, may_fail: true}
witness:
  - {run: squeue -hj 3 -o %r | grep -x Resources, timeout: 15}
settle: 1
failure:
  - {daemon: slurmctld, signal: 11, frames: [_is_job_sharing]}
  - {daemon: slurmctld, signal: 11, frames: [job_test], after: "Requeuing JobId=\\d+"}
