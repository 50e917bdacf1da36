title: sacctmgr asks before it commits, reads commands, and logs its transactions
scheduler: slurm
covers: [sacctmgr]
pool: {like: managed}
sharing: busy
steps:
  - {run: sacctmgr -i add account alice_a && sacctmgr -i modify account alice_a set MaxJobs=3, user: root}
witness: {run: sacctmgr -n show account alice_a | grep alice_a}
observe:
  - name: running
    run: eval "$VALUE"
    user: root
    each:
      - sacctmgr -r -i add account alice_b
      - sacctmgr -Q -i add account alice_c
      - printf 'show account alice_a\nquit\n' | sacctmgr -P
      - sacctmgr -p show account alice_a,alice_b,alice_c
      - sacctmgr list account alice_a format=Account%3,Org%-20
      - sacctmgr -s -P show account alice_a
      - sacctmgr show account alice_a format=Colour
      - sacctmgr show colours
      - sacctmgr frobnicate
      - sacctmgr -i modify account alice_a
      - sacctmgr -P show tres
      - sacctmgr -P show cluster format=Cluster,ControlHost,Share,QOS,Flags,NodeCount
  - name: transactions
    run: sacctmgr -P show transactions accounts=alice_a format=Action,Actor,Info
    user: root
    mask: \b\d{2,}\b
