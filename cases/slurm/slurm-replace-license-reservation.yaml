title: slurmctld dies when a job starts in a license reservation that has the REPLACE flag
description: |
  Once a job has started, slurmctld looks for idle nodes to replace those that the job took from its reservation. One that
  holds only licenses has no set of nodes to begin from.
scheduler: slurm
references:
  - https://support.schedmd.com/show_bug.cgi?id=12457
  - https://github.com/SchedMD/slurm/commit/30ad054aa7247094797b2937053be0f63cb1d32f
affected: [">=20.11.4,<20.11.9", ">=21.08,<21.08.1"]
unknown: ["<20.11.4"]
fixed_in: [20.11.9, 21.08.1]
tested_on: {20.11.4: reproduced, 22.05.8: clean, 24.11.5: clean, 26.05.5: clean}
preconditions:
  - {says: licenses are configured, setting: Licenses}
releases: ["debian:bullseye"]
pool:
  single_node: true
  workers: 1
  config:
    all: Licenses=solver:2
steps:
  - run: >-
      scontrol create reservation ReservationName=course Users=alice StartTime=now Duration=60
      Licenses=solver:1 Flags=ANY_NODES,REPLACE
    user: root
  - run: timeout 10 srun --reservation=course --licenses=solver --time=5 printenv SLURM_JOB_RESERVATION > answer.log 2>&1
    may_fail: true
witness:
  - {log: answer.log, matches: ^course, timeout: 10}
settle: 1
failure:
  daemon: slurmctld
  signal: 11
  frames: [bit_copy|slurm_bit_copy, select_nodes]
