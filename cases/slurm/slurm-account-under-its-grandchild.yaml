title: slurmctld and slurmdbd hang when an account is moved under its own grandchild
description: |
  Only a direct child is moved out of the way first. With any deeper one the tree becomes a ring, and both daemons walk up it
  for ever.
scheduler: slurm
tags: [slurmctld, stuck-job]
references:
  - https://support.schedmd.com/show_bug.cgi?id=22650
  - https://github.com/SchedMD/slurm/commit/8c94a5ac8364235969d4275c4278c619889436e3
affected: [">=24.11.5,<25.05.1"]
unknown: [">=23.11,<24.11.5"]
fixed_in: [25.05.1]
tested_on: {20.11.4: clean, 22.05.8: clean, 24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs are accounted for in slurmdbd, setting: AccountingStorageType, matches: slurmdbd}
only_when: an admin moves an account under its own grandchild
pool: {with: accounting, workers: 0}
steps:
  - user: root
    run: |
      set -e
      sacctmgr -i add account arts
      sacctmgr -i add account music parent=arts
      sacctmgr -i add account choir parent=music
      sacctmgr -i add user alice account=choir
  - {run: "sacctmgr -i modify account arts set parent=choir > /tmp/answer 2>&1 &", node: database, user: root}
  - wait: &moved
      node: database
      user: root
      run: |
        grep 'choir is a child of arts' /tmp/answer ||
          mariadb -N slurm_acct_db -e "select parent_acct from batchlab_assoc_table where acct = 'arts'" | grep choir
      timeout: 20
  - run: sleep 1; timeout 5 squeue > answer; echo "squeue ended with $?" >> answer
  # Both spin, and on a busy machine the health check would need minutes to call that a hang.
  - {pause: slurmctld}
  - {pause: slurmdbd}
witness: [*moved]
checks:
  - {name: the controller still answers, run: cat answer, matches: ended with 0$, once: true}
settle: 1
failure: {check: the controller still answers, message: ended with 124}
