title: A job whose PrologSlurmctld fails leaves a record in the database that stays pending for ever
description: |
  The requeue is finished twice, and each time the job is entered as a new one. Nothing ever ends the first of those records.
scheduler: slurm
tags: [slurmctld, wrong-accounting]
references: ["https://support.schedmd.com/show_bug.cgi?id=23482"]
affected: [">=24.11.5,<25.11.5"]
unknown: [">22.05.8,<24.11.5"]
fixed_in: [25.11.5]
tested_on: {20.11.4: clean, 22.05.8: clean, 24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs are accounted for in slurmdbd, setting: AccountingStorageType, matches: slurmdbd}
  - {says: the controller runs a prolog, setting: PrologSlurmctld}
pool:
  single_node: true
  workers: 1
  with: accounting
  config:
    all: |
      PrologSlurmctld=/usr/local/bin/prolog
      SchedulerParameters=batch_sched_delay=0
  files:
    all:
      # Records are told apart by the second of their submission, so one has to pass.
      /usr/local/bin/prolog: |
        #!/bin/sh
        /bin/sleep 1.1
        exit 1
steps:
  - run: sbatch --parsable --wrap true > first
  - wait: {log: slurmctld.log, matches: Requeuing JobId=, timeout: 20}
  # Once the next job is in the database, so is all that came before it.
  - run: sbatch --parsable --hold --wrap true > second
witness:
  - {run: sacct -nX -j $(cat second) | grep PENDING, timeout: 20}
checks:
  - name: one record is pending
    run: sacct -nXD -j $(cat first) -S now-1hour -E now+1hour -o State | grep -c PENDING
    matches: ^1$
    once: true
settle: 1
failure: {check: one record is pending, message: '\b2\b'}
