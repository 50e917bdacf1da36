title: slurmrestd aborts when a query names a group
description: |
  A name converts to no other type, and the parser takes that result for a mistake of its own. From 25.05.3 the query is
  refused, and from 25.11 it is answered.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=23400"]
affected: [">=24.11.5,<25.05.3"]
unknown: [">=23.11,<24.11.5"]
requires: ">=23.11"
fixed_in: [25.05.3]
tested_on: {24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs are accounted for in slurmdbd, setting: AccountingStorageType, matches: slurmdbd}
  - {says: "slurmrestd can be used, with tokens", setting: AuthAltTypes, matches: jwt}
pool: {with: [accounting, rest], workers: 0}
steps:
  - {run: "slurm-api GET 'slurmdb/jobs?groups=alice' > answer", may_fail: true}
witness:
  - {run: grep '"jobs"' answer, timeout: 5}
settle: 1
failure: {daemon: slurmrestd, message: invalid type}
