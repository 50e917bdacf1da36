title: slurmctld dies when a node that backfill has planned for a job is deleted
description: |
  Backfill remembers which nodes it has marked as PLANNED, and on its next pass clears the mark of one that is gone.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=16165"]
affected: [">=22.05,<22.05.9"]
requires: [">=22.05"]
fixed_in: [22.05.9]
tested_on: {22.05.8: reproduced, 24.11.5: clean, 26.05.5: clean}
preconditions:
  - {says: nodes are created and deleted, setting: MaxNodeCount}
releases: ["debian:bookworm"]
pool:
  single_node: true
  clock: 5
  config:
    all: |
      MaxNodeCount=10
      TreeWidth=65533
      SchedulerParameters=bf_interval=2
      PartitionName=debug Nodes=ALL Default=YES
steps:
  - submit: sleep.sbatch.j2
    vars: {options: [--exclusive, --time=10]}
  - wait: {run: squeue -h -t RUNNING | grep .}
  - run: scontrol create NodeName=c1 CPUs=4 State=CLOUD
    user: root
  - submit: sleep.sbatch.j2
    vars: {options: [--nodes=2, --time=5]}
  # 22.05 hides a cloud node that is powered down, and with it the mark. The job shows the plan too.
  - wait: {run: "scontrol show job 2 | grep 'SchedNodeList=.*c1'"}
  - run: scontrol delete NodeName=c1 && sdiag --reset
    user: root
  # Backfill runs only when something has changed, and a job is waiting.
  - submit: sleep.sbatch.j2
    vars: {options: [--time=5]}
witness:
  - {run: "sdiag | sed -n '/^Backfilling/,$p' | grep -E 'Total cycles: ([2-9]|[0-9]{2})'"}
failure:
  daemon: slurmctld
  signal: 11
  frames: [backfill_agent]
