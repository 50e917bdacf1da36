title: Accounts are added, changed, moved and deleted
scheduler: slurm
covers: [sacctmgr]
pool: {like: managed}
sharing: busy
steps:
  - {run: "sacctmgr -i add account alice_a,alice_b Description='Two Words' Organization=Org", user: root}
witness: {run: sacctmgr -n show account alice_a | grep alice_a}
observe:
  - name: doing
    run: >-
      eval sacctmgr -i $VALUE; echo Status=$?; sacctmgr -nP show account alice_a,alice_b,alice_c withassoc
      format=Account,Descr,Org,ParentName,Share
    user: root
    each:
      - add account alice_a
      - add account alice_C parent=alice_a fairshare=5
      - add account alice_d parent=nothing
      - add account alice_d cluster=nowhere
      - modify account alice_c set parent=alice_b
      - modify account alice_a set Description=new Organization=other
      - modify account alice_c set fairshare=parent
      - modify account alice_a set Colour=red
      - modify account alice_z set fairshare=2
      - delete account alice_b
      - delete account alice_c
      - delete account alice_z
  - name: a circle
    run: >-
      sacctmgr -iQ add account alice_e parent=alice_a > /dev/null; sacctmgr -i modify account alice_a set parent=alice_e; echo
      Status=$?; sacctmgr -nP show assoc account=alice_a,alice_e format=Account,ParentName
    user: root
  - {name: as JSON, run: sacctmgr --json show account alice_a}
  - {name: with the deleted, run: 'sacctmgr -P show account alice_c withdeleted format=Account,Flags', user: root}
