title: slurmctld crashes when one QOS suspends another in a partition that may be oversubscribed
description: |
  Such a partition has several rows of cores, and a row that never held a job has no bitmap. To place the preemptor, all rows
  are merged, the empty ones too.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=25624"]
affected: [">=24.11.2,<25.11.8", ">=26.05,<26.05.3"]
unknown: [">=25.11.8,<26.05"]  # the fix is on that branch, after 25.11.7
fixed_in: [26.05.3]
tested_on: {20.11.4: clean, 22.05.8: clean, 24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs are accounted for in slurmdbd, setting: AccountingStorageType, matches: slurmdbd}
  - {says: QOS decides preemption, setting: PreemptType, matches: qos}
  - {says: a partition may be oversubscribed, setting: PartitionName, matches: "(?i)(OverSubscribe|Shared)=(YES|FORCE)"}
  - {says: jobs can be suspended for others, setting: PreemptMode, matches: "(?i)gang"}
pool:
  single_node: true
  workers: 1
  with: accounting
  config:
    all: |
      AccountingStorageEnforce=associations,qos
      PreemptType=preempt/qos
      PreemptMode=SUSPEND,GANG
      SchedulerParameters=batch_sched_delay=0
      PartitionName=debug Nodes=ALL Default=YES OverSubscribe=YES
steps:
  - run: sacctmgr -i add qos high Priority=10 Preempt=normal && sacctmgr -i modify user alice set qos+=high
    user: root
  - run: sbatch -c 4 --mem=10 --wrap 'sleep 600'
  - wait: {run: squeue -h -t R | grep alice}
  - wait: {run: "sbatch --qos=high -c 4 --mem=10 --wrap 'sleep 600'", timeout: 15}
witness:
  # The scheduler has tried to place the preemptor, whatever came of it.
  - {run: "squeue -h -q high -o '%T %r' | grep -E 'RUNNING|Resources'", timeout: 20}
settle: 1
failure: {daemon: slurmctld, signal: 11, frames: [core_array_or, job_test]}
