title: After TRES are added, an account that has lost a user is charged for ones that it does not use
description: |
  The account keeps its former users' usage in arrays of their own, which do not grow with the list of TRES. Whatever lies
  beyond their end is added to the account's counters.
scheduler: slurm
tags: [slurmctld, wrong-accounting]
references: ["https://support.schedmd.com/show_bug.cgi?id=25095"]
affected: [">=24.11.5,<25.11.6"]
unknown: [">=23.11,<24.11.5"]
requires: ">=23.11"
fixed_in: [25.11.6]
tested_on: {24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs are accounted for in slurmdbd, setting: AccountingStorageType, matches: slurmdbd}
only_when: an admin adds TRES
pool:
  with: accounting
  workers: 0
  users: [bob]
  environment: {MALLOC_PERTURB_: "165", GLIBC_TUNABLES: glibc.malloc.tcache_count=0}
  config: {all: PriorityType=priority/basic}
steps:
  - {run: sacctmgr -i delete user bob, user: root}
  - wait: {run: "! scontrol show assoc_mgr flags=assoc | grep bob", user: root}
  - reconfigure: |
      Licenses=a:1,b:1,c:1,d:1
      AccountingStorageTRES=license/a,license/b,license/c,license/d
    node: manager
  - wait: {run: scontrol show assoc_mgr flags=assoc | grep license/d, user: root}
  - {run: sacctmgr -i add user bob account=lab, user: root}
witness:
  - {run: "scontrol -o show assoc_mgr flags=assoc | grep 'UserName=bob.*license/d'", user: root, timeout: 10}
checks:
  - name: no license is in use
    run: scontrol show assoc_mgr flags=assoc accounts=lab | grep GrpTRES=
    user: root
    absent: 'license/\w=N\([1-9]'
settle: 1
failure: {check: no license is in use}
