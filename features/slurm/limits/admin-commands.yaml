title: A plain user is refused what is for admins
scheduler: slurm
covers: [scontrol, sacctmgr, sdiag]
pool: {like: managed}
witness: {run: scontrol ping}
observe:
  - name: trying
    run: $VALUE
    each:
      - scontrol update NodeName=n1 Comment=alice
      - scontrol create PartitionName=alice_p
      - scontrol update PartitionName=short MaxTime=60
      - scontrol delete PartitionName=alice_p
      - scontrol create ReservationName=alice_r StartTime=2059-01-01 Duration=1 Users=alice Nodes=n1
      - scontrol setdebug info
      - scontrol setdebugflags -Steps
      - scontrol schedloglevel 0
      - scontrol fsdampeningfactor 1
      - scontrol token username=bob
      - sacctmgr -i add account alice_a
      - sacctmgr -i add qos alice_q
      - sacctmgr -i modify user alice set AdminLevel=Admin
      - sacctmgr -i modify user alice set MaxJobs=5
      - sacctmgr show stats
      - sdiag --reset
