title: sacctmgr asks for confirmation without end when its input is empty, as under cron
description: |
  The end of the input is taken for a wrong answer. Each new prompt starts the 30 s timeout again.
scheduler: slurm
tags: [sacctmgr, wrong-result]
references: ["https://support.schedmd.com/show_bug.cgi?id=22951"]
affected: [">=20.11.4,<25.05.1"]
unknown: ["<20.11.4"]
fixed_in: [25.05.1]
tested_on: {20.11.4: reproduced, 22.05.8: reproduced, 24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs are accounted for in slurmdbd, setting: AccountingStorageType, matches: slurmdbd}
pool: {with: accounting, workers: 0}
steps:
  - {run: "sacctmgr add account music < /dev/null | head -n 1000 > /tmp/answer", user: root, may_fail: true, timeout: 20}
witness:
  - {run: grep 'commit changes' /tmp/answer, timeout: 5}
checks:
  - {name: it asks once, run: grep -c N/y /tmp/answer, matches: ^1$, once: true}
settle: 1
failure: {check: it asks once, message: '\d{3}'}
