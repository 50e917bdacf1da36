title: A reservation holds nodes, cores, GPUs or licenses
scheduler: slurm
covers: [scontrol]
pool: {like: managed}
sharing: busy
witness: {run: scontrol ping}
observe:
  - name: creating
    run: >-
      scontrol create ReservationName=alice_r Users=alice StartTime=2062-01-01 Duration=30 $VALUE && scontrol show res alice_r
      && scontrol delete res=alice_r
    user: root
    each: [Nodes=ALL, 'Nodes=n1,n1', NodeCnt=2, NodeCnt=9, Nodes=n1 CoreCnt=4, 'Nodes=n[1-2] CoreCnt=6', Nodes=n1 CoreCnt=999,
           TRES=node=2, Nodes=n1 TRES=cpu=3, Nodes=n1 TRES=gres/gpu=1, 'Nodes=n[1-2] TRESPerNode=cpu=2', TRES=colour=1,
           'Licenses=any:5,other Flags=LICENSE_ONLY', Licenses=any:500, PartitionName=short Nodes=ALL Flags=PART_NODES,
           NodeCnt=2 Features=fast, NodeCnt=1 Features=slow, Nodes=n9, Comment=nothing]
    ignore: CoreIDs
