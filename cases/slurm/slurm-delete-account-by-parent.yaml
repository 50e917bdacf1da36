title: Deleting an account by its name and parent leaves its users' associations behind
description: |
  A user's association has no parent account, so the condition selects only the account's own, and nothing below that is
  removed. The users can go on submitting to the account.
scheduler: slurm
tags: [slurmdbd, wrong-accounting]
references: ["https://support.schedmd.com/show_bug.cgi?id=24228"]
affected: [">=24.05.4,<25.11.4"]
fixed_in: [25.11.4]
tested_on: {20.11.4: clean, 22.05.8: clean, 24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs are accounted for in slurmdbd, setting: AccountingStorageType, matches: slurmdbd}
only_when: an admin deletes an account by its name and its parent
pool: {with: accounting, workers: 0}
steps:
  - user: root
    run: |
      set -e
      sacctmgr -i add account arts
      sacctmgr -i add account music parent=arts
      sacctmgr -i add user alice account=music
      sacctmgr -i delete account music parent=arts > /tmp/answer
witness:
  - {run: grep 'A = music of arts' /tmp/answer, timeout: 5}
checks:
  - {name: no association is left, run: "sacctmgr -nP show assoc account=music format=Account,User", absent: alice}
settle: 1
failure: {check: no association is left}
