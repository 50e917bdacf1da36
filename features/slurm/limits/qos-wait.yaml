title: Without DenyOnLimit a job that is too large waits, and starts when the limit goes
scheduler: slurm
covers: [sacctmgr]
pool: {like: managed}
sharing: busy
steps:
  - run: >-
      sacctmgr -i add qos alice_q MaxWall=60 MaxTRESPerJob=cpu=4,node=1 MaxTRESPerUser=gres/gpu=1 && sacctmgr -i modify user
      alice set qos+=alice_q
    user: root
witness: {run: sbatch -H -q alice_q --wrap true}
observe:
  - name: asking for
    run: sbatch --parsable -q alice_q -t1 --mem 10 $VALUE --wrap true > id$ROW && await $(<id$ROW) 'QOS|COMPLETED'
    each: [-n5, -t61, -N2, -G2, -n4]
  - {name: lifting it, run: sacctmgr -i modify qos alice_q set MaxTRESPerJob=cpu=-1 && await $(<~alice/id1) COMPLETED, user: root}
