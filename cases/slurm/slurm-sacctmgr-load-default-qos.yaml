title: sacctmgr load ignores the DefaultQOS of an association that exists already
description: |
  The fields of the file are compared with those in the database one by one, and this one was left out.
scheduler: slurm
tags: [sacctmgr, wrong-result]
references: ["https://support.schedmd.com/show_bug.cgi?id=23279"]
affected: [">=20.11.4,<25.11.0"]
unknown: ["<20.11.4"]
fixed_in: [25.11.0]
tested_on: {20.11.4: reproduced, 22.05.8: reproduced, 24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs are accounted for in slurmdbd, setting: AccountingStorageType, matches: slurmdbd}
pool:
  with: accounting
  workers: 0
  files:
    all:
      /etc/accounts: |
        Cluster - 'batchlab'
        Parent - 'lab'
        User - 'alice':DefaultAccount='lab':DefaultQOS='low':QOS='low,normal':MaxJobs=7
steps:
  - {run: sacctmgr -i add qos low && sacctmgr -i load /etc/accounts, user: root}
witness:
  - {run: sacctmgr -nP show assoc user=alice format=MaxJobs | grep -x 7, timeout: 5}
checks:
  - {name: the default QOS is set, run: sacctmgr -nP show assoc user=alice format=DefaultQOS, matches: ^low$, once: true}
settle: 1
failure: {check: the default QOS is set}
