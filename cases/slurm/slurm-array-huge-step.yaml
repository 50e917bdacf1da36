title: slurmctld dies on an array whose step is close to the largest integer
description: |
  The step has no upper bound. Adding it to an index overflows, and the negative result is used as a place in the array's
  bitmap. Any user can submit such a job.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=15354"]
affected: [">=20.11.4,<22.05.6"]
unknown: ["<20.11.4"]
fixed_in: [22.05.6]
tested_on: {20.11.4: reproduced, 22.05.8: clean, 24.11.5: clean, 26.05.5: clean}
releases: ["debian:bullseye"]
pool: {single_node: true, workers: 0}
steps:
  - run: timeout 10 sbatch --array=1-10:2147483647 --wrap true > answer.log 2>&1
    may_fail: true
witness:
  - {log: answer.log, matches: Invalid job array specification, timeout: 10}
settle: 1
failure:
  daemon: slurmctld
  signal: 11
  frames: [bit_set|slurm_bit_set, validate_job_create_req]
