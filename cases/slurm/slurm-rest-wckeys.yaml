title: slurmrestd crashes when it is asked for the wckeys that were used in some period
description: |
  The query is freed as if it were a wckey, so a time in it is taken for a pointer.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=23443"]
affected: [">=23.11,<25.05.3"]
requires: ">=23.11"
fixed_in: [25.05.3]
tested_on: {24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs are accounted for in slurmdbd, setting: AccountingStorageType, matches: slurmdbd}
  - {says: "slurmrestd can be used, with tokens", setting: AuthAltTypes, matches: jwt}
pool: {with: [accounting, rest], workers: 0}
steps:
  - {run: "slurm-api GET 'slurmdb/wckeys?usage_start=100&usage_end=200&with_deleted' > /tmp/answer", user: root, may_fail: true}
witness:
  - {run: grep '"wckeys"' /tmp/answer, timeout: 5}
settle: 1
failure: {daemon: slurmrestd, signal: 11, frames: [slurmdb_destroy_wckey_rec, op_handler_wckeys]}
