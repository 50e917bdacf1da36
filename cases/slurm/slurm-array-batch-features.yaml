title: slurmctld dies when it purges the tasks of an array that was submitted with --batch
description: |
  Every task that is split off the array shares one copy of the --batch features, and each frees it when its record goes.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=13093"]
affected: [">=20.11.4,<20.11.9", ">=21.08,<21.08.6"]
unknown: ["<20.11.4"]
fixed_in: [20.11.9, 21.08.6]
tested_on: {20.11.4: reproduced, 22.05.8: clean, 24.11.5: clean, 26.05.5: clean}
releases: ["debian:bullseye"]
pool:
  single_node: true
  workers: 1
  clock: 5
  config:
    all: |
      MinJobAge=2
      SlurmctldDebug=debug2
steps:
  - run: scontrol update NodeName=$(sinfo -ho %N) AvailableFeatures=fast ActiveFeatures=fast
    user: root
  - run: sbatch --array=1-3 --constraint=fast --batch=fast --wrap true
  - wait: {log: slurmctld.log, matches: '_job_complete: JobId=\d+_.* done', count: 3, timeout: 20}
  - wait: {run: 'test -z "$(squeue -h)"', timeout: 20}
  # Old jobs are purged once a minute.
  - jump: 70s
witness:
  - {log: slurmctld.log, matches: 'purged \d+ old job', timeout: 20}
settle: 1
failure:
  daemon: slurmctld
  signal: 6
  frames: [purge_old_job]
