title: Each field of a QOS is set, shown and cleared
scheduler: slurm
covers: [sacctmgr]
pool: {like: managed}
sharing: busy
steps:
  - {run: sacctmgr -i add qos alice_q, user: root}
witness: {run: sacctmgr -n show qos alice_q | grep alice_q}
observe:
  - name: setting
    run: sacctmgr -i modify qos alice_q set $VALUE; echo Status=$?; sacctmgr -P show qos alice_q
    user: root
    each:
      - Priority=5 GraceTime=90 UsageFactor=0.5 UsageThreshold=0.25 LimitFactor=2 PreemptExemptTime=1:00
      - GrpJobs=1 GrpSubmit=2 GrpWall=60 GrpTRES=mem=1500M MaxWall=2-0 MinTRES=cpu=2
      - MaxJobsPA=3 MaxJobsPU=4 MaxSubmitJobsPA=5 MaxSubmitJobsPU=6 MaxTRESPA=node=7 MaxTRESPU=cpu=8
      - MaxTRESRunMinsPU=cpu=9 MaxJobsAccruePU=2
      - MinPrioThreshold=3
      - Flags=NoDecay,NoReserve
      - Flags+=DenyOnLimit,DenyOnLimit
      - Flags-=NoDecay
      - Flags=-1
      - Flags=Sometimes
      - PreemptMode=requeue
      - PreemptMode=gently
      - Priority=-1 UsageFactor=-1 GraceTime=-1 MaxWall=-1
      - UsageFactor=x
      - RawUsage=0
  - {name: as JSON, run: sacctmgr --json show qos alice_q, ignore: ^qos\.id$}
  - name: again, and deleting
    run: sacctmgr -i $VALUE
    user: root
    each: [add qos alice_q, delete qos alice_q, 'delete qos alice_q,alice_z']
