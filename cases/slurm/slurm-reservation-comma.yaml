title: slurmctld dies on a reservation list that is only commas
description: |
  Any user can submit a job whose list of reservations has no entries, and slurmctld then looks at the first of them.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=13166"]
affected: [">=20.11,<21.08.6"]
fixed_in: [21.08.6]
tested_on: {20.11.4: reproduced, 22.05.8: clean, 24.11.5: clean, 26.05.5: clean}
releases: ["debian:bullseye"]
pool:
  single_node: true
  clock: 5
steps:
  - run: sbatch --hold --reservation=,, --wrap hostname
    may_fail: true
witness:
  - {log: slurmctld.log, matches: Requested reservation is invalid}
failure:
  daemon: slurmctld
  signal: 11
  frames: [validate_job_resv]
