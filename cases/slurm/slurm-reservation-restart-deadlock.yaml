title: slurmctld cannot start again if a reservation has jobs and a cloud node is too small to take it over
description: |
  At start only cloud nodes count as usable, so the controller looks for a replacement as it ties each saved job to its
  reservation. That search takes the lock of the job list, which the same thread holds already.
scheduler: slurm
references:
  - https://support.schedmd.com/show_bug.cgi?id=22743
  - https://github.com/SchedMD/slurm/commit/4acf542ba2621c1d106ade4ccdcfe507f6d8e188
# The fix was made on 24.11 alone, and reached the later lines a year afterwards.
affected: [">=23.11,<24.11.6", ">=25.05,<25.05.8", ">=25.11,<25.11.5"]
unknown: [">=23.02.5,<23.11"]
requires: ">=23.02"
fixed_in: [24.11.6, 25.05.8, 25.11.5]
tested_on: {24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: nodes are powered up and down, setting: SuspendProgram}
pool:
  single_node: true
  workers: 1
  config:
    all: |
      SuspendProgram=/bin/true
      ResumeProgram=/bin/true
      SuspendTime=600
      NodeName=c1 CPUs=1 State=CLOUD
      PartitionName=debug Nodes=ALL Default=YES
steps:
  - run: scontrol create ReservationName=pair Users=alice StartTime=now Duration=60 NodeCnt=1 CoreCnt=2
    user: root
  - run: sbatch --hold --reservation=pair --wrap true
  - {restart: slurmctld, timeout: 20}
witness:
  - {log: slurmctld.log, matches: Recovered state of 1 reservations, timeout: 10}
  - {run: squeue -hR pair | grep ., timeout: 10}
settle: 1
failure: {daemon: slurmctld, message: "list_iterator_create.*Resource deadlock avoided"}
