title: Moving an account leaves the users of its subaccounts under the old parent
description: |
  Only the moved account's direct children get their new path in the tree. Those further down keep the old one, so a query
  for everything under the new parent misses them.
scheduler: slurm
tags: [slurmdbd, wrong-accounting]
references:
  - https://support.schedmd.com/show_bug.cgi?id=22650
  - https://github.com/SchedMD/slurm/commit/62c516540c6894dc189845159073ca2368986f20
affected: [">=24.11.5,<25.05.1"]
unknown: [">=23.11,<24.11.5"]
fixed_in: [25.05.1]
tested_on: {20.11.4: clean, 22.05.8: clean, 24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs are accounted for in slurmdbd, setting: AccountingStorageType, matches: slurmdbd}
only_when: an admin moves an account that has subaccounts
pool: {with: accounting, workers: 0}
steps:
  - user: root
    run: |
      set -e
      sacctmgr -i add account science,arts
      sacctmgr -i add account music parent=science
      sacctmgr -i add account choir parent=music
      sacctmgr -i add user alice account=choir
      sacctmgr -i modify account music set parent=arts
witness:
  - {run: "sacctmgr -nP show assoc account=music format=ParentName | grep -x arts", timeout: 5}
checks:
  - name: the user has moved too
    run: sacctmgr -nP show assoc account=arts WithSubAccounts format=Account,User
    matches: '^choir\|alice$'
    once: true
settle: 1
failure: {check: the user has moved too}
