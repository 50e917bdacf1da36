title: Backfill cuts a job's time limit to --time-min although more time is free
description: |
  The backfill scheduler lowers the limit to the minimum for its test, and saves the value to go back to only afterwards. A job
  that it starts keeps the minimum, and is killed long before its nodes are needed.
scheduler: slurm
tags: [slurmctld, lost-job]
references: ["https://support.schedmd.com/show_bug.cgi?id=23350"]
affected: [">=20.02.5,<25.05.3"]
fixed_in: [25.05.3, 25.11.0]
tested_on: {20.11.4: reproduced, 22.05.8: reproduced, 24.11.5: reproduced, 26.05.5: clean}
pool:
  single_node: true
  workers: 1
  clock: 5
  config:
    all: SchedulerParameters=bf_interval=2
steps:
  - run: sbatch --ntasks=2 --time=120 --wrap 'sleep 600'
  - wait: {run: squeue -h -t running | grep .}
  - run: sbatch --ntasks=4 --time=120 --wrap true
  - run: sbatch --job-name=flexible --time=60 --time-min=5 --wrap 'sleep 600'
witness:
  - {run: "squeue -h -S i -o %T | xargs | grep -x 'RUNNING PENDING RUNNING'", timeout: 20}  # only backfill lets a job overtake
checks:
  - {name: the job has its whole hour, run: squeue -h -n flexible -o %l, matches: "^1:00:00$", once: true}
settle: 1
failure: {kind: check, check: the job has its whole hour, message: '\b5:00'}
