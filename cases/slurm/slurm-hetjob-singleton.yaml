title: A heterogeneous job with --dependency=singleton never starts
description: |
  The second component takes the first for an earlier job of the same name, and waits for it to end. The first cannot start
  without the second.
scheduler: slurm
tags: [slurmctld, stuck-job]
references: ["https://support.schedmd.com/show_bug.cgi?id=17734"]
affected: [">=20.11.4,<23.02.6"]
unknown: ["<20.11.4"]
fixed_in: [23.02.6]
tested_on: {20.11.4: reproduced, 22.05.8: reproduced, 24.11.5: clean, 26.05.5: clean}
releases: ["debian:bookworm"]
pool:
  clock: 5
  config:
    all: SchedulerParameters=bf_interval=1
steps:
  - run: "sbatch -J only --dependency=singleton -n1 : -J only --dependency=singleton -n1 --wrap true"
witness:
  - {run: "test $(squeue -h -t all -n only | wc -l) = 2", timeout: 10}
  # Only backfill starts such jobs.
  - {run: "sdiag | sed -n '/^Backfilling/,$p' | grep 'Total cycles: [1-9]'", timeout: 20}
checks:
  - {name: the job runs, run: "squeue -h -t all -o '%T %r'", matches: COMPLETED, timeout: 12}
settle: 1
failure: {kind: check, check: the job runs, message: PENDING Dependency}
