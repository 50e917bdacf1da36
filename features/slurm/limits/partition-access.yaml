title: A partition admits only some accounts, groups and QOSs
scheduler: slurm
covers: [scontrol, sacctmgr]
pool: {like: managed}
sharing: busy
steps:
  - run: >-
      sacctmgr -i add account alice_top && sacctmgr -i add account alice_sub parent=alice_top && sacctmgr -i add user alice
      account=alice_sub
    user: root
witness: {run: sbatch -H -A alice_sub --wrap true}
observe:
  - name: a partition with
    run: |
      scontrol create PartitionName=alice_$ROW Nodes=n[1-2] $VALUE && cd ~alice || exit
      j=$(runuser -u alice -- sbatch --parsable -p alice_$ROW -A alice_sub --wrap true) && await $j 'COMPLETED|[Pp]ermitted|NotAllowed|Partition' | cut -d' ' -f1
    user: root
    each: [AllowAccounts=lab, AllowAccounts=alice_top, 'AllowAccounts=lab,alice_sub', 'AllowAccounts=alice_sub,alice_sub',
           AllowAccounts=, DenyAccounts=alice_top, DenyAccounts=alice_sub AllowAccounts=alice_sub, AllowQOS=normal,
           DenyQOS=normal, AllowGroups=bob, 'AllowGroups=bob,alice', RootOnly=yes, ReqResv=yes, AllocNodes=n1, State=DRAIN,
           State=INACTIVE, State=INACTIVE Alternate=short]
