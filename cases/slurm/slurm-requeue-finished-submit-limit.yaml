title: Requeueing a finished job lets a user exceed MaxSubmitJobs
description: |
  The job was taken off the count of submitted jobs when it ended. The requeue takes it off again before it adds it.
scheduler: slurm
tags: [slurmctld, wrong-accounting]
references: ["https://support.schedmd.com/show_bug.cgi?id=24379"]
affected: [">=20.11.4,<25.11.3"]
unknown: ["<20.11.4"]
fixed_in: [25.11.3]
tested_on: {20.11.4: reproduced, 22.05.8: reproduced, 24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs are accounted for in slurmdbd, setting: AccountingStorageType, matches: slurmdbd}
  - {says: limits are enforced, setting: AccountingStorageEnforce, matches: "(?i)limits|safe|all"}
pool:
  single_node: true
  workers: 1
  with: accounting
  config:
    all: |
      AccountingStorageEnforce=limits
      SchedulerParameters=batch_sched_delay=0
steps:
  - {run: sacctmgr -i modify user alice set MaxSubmitJobs=2, user: root}
  - wait: {run: "scontrol show assoc_mgr flags=assoc users=alice | grep MaxSubmitJobs=2"}
  - run: sbatch --parsable --wrap true > first && sbatch --hold --wrap true
  - wait: {run: scontrol show job $(cat first) | grep JobState=COMPLETED}
  - run: scontrol requeuehold $(cat first)
witness:
  - {run: test $(squeue -h -t PD | wc -l) = 2, timeout: 10}
checks:
  - {name: a third job is refused, run: sbatch --hold --wrap true, status: 1, matches: AssocMaxSubmitJobLimit, once: true}
settle: 1
failure: {check: a third job is refused, message: Submitted batch job}
