title: A job that ends before slurmdbd has heard of its start is missing from accounting
description: |
  slurmdbd adds the missing record only if the job has no database index, and every job now has one from its creation.
  A refused `srun --immediate` is such a job.
scheduler: slurm
tags: [slurmdbd, wrong-accounting]
references: ["https://support.schedmd.com/show_bug.cgi?id=24077"]
affected: [">=24.11,<25.11.5"]
fixed_in: [25.11.5]
tested_on: {20.11.4: clean, 22.05.8: clean, 24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs are accounted for in slurmdbd, setting: AccountingStorageType, matches: slurmdbd}
pool: {single_node: true, workers: 1, with: accounting}
steps:
  - {run: "srun --immediate --begin=now+1hour true 2> answer", may_fail: true}
  # Once the next job is in the database, so is all that came before it.
  - run: sbatch --parsable --hold --wrap true > second
witness:
  - {run: grep 'Unable to allocate' answer, timeout: 5}
  - {run: sacct -nX -j $(cat second) | grep PENDING, timeout: 20}
checks:
  - {name: the refused job is recorded, run: sacct -nX -j $(($(cat second) - 1)) -o State, matches: FAILED, once: true}
settle: 1
failure: {check: the refused job is recorded}
