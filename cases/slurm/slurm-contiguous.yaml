title: slurmctld dies in a loop on a --contiguous job that could preempt another
description: |
  The job is given a node but no resources on it, and launching its prolog reads what is not there. The job is in the
  saved state, so slurmctld dies again after every restart. Without PrologFlags the ticket's error lines appear and
  nothing crashes, so those lines prove nothing. The crashing function is not exported: in a stripped binary only its
  caller has a name.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=2573"]
affected: [">=15.08,<15.08.11"]
requires: [">=15.08"]
fixed_in: [15.08.11]
tested_on: {15.08.8: reproduced, 15.08.11: clean, 20.11.4: clean, 22.05.8: clean, 24.11.5: clean, 26.05.5: clean}
preconditions:
  - {says: prologs run at allocation, setting: PrologFlags, matches: "(?i)alloc|contain"}
  - {says: jobs can be preempted, setting: PreemptType, matches: "(?i)partition_prio|qos"}
releases: ["ubuntu:16.04", "debian:trixie"]
pool:
  clock: 10
  config:
    all: |
      PreemptType=preempt/partition_prio
      PreemptMode=REQUEUE
      PrologFlags=Alloc
      PartitionName=low Nodes=n1,n2 Priority=0
steps:
  - submit: sleep.sbatch.j2
    vars: {options: [--job-name=wide, --nodes=2, --ntasks=2]}
  - submit: sleep.sbatch.j2
    vars: {options: [--partition=low, --ntasks=1]}
  - wait: {run: '[ "$(squeue -h -t RUNNING | wc -l)" = 2 ]'}
  - submit: sleep.sbatch.j2
    vars: {seconds: 1, options: [--job-name=contiguous, --contiguous, --nodes=1, --ntasks=4]}
  - wait: {run: 'scontrol -o show job | grep "JobName=contiguous .*Reason=Resources .*Contiguous=1"'}
  - run: scancel --name=wide
witness:
  - {run: 'scontrol -o show job | grep "JobName=contiguous .*JobState=COMPLETED"'}
failure:
  - {daemon: slurmctld, signal: 11, frames: [_launch_prolog]}
  - {daemon: slurmctld, signal: 11, after: _compute_c_b_task_dist invalid allocation}
crash_loop: 2
