title: Jobs, reservations and node states outlive a reconfigure and a restart
scheduler: slurm
covers: [scontrol, squeue, sinfo, strigger]
pool:
  workers: 2
  with: [shared-home]
  gpus: 2
  config: {all: "Licenses=any:10"}
steps:
  - run: >-
      sbatch --parsable -w n1 -t30 -L any:2 --gres gpu:1 -o out --wrap 'srun sh -c "touch up; until [ -e go ]; do sleep 0.5;
      done"; echo Status=$?' > running
  - run: >-
      sbatch -H -J held -N1-2 -n3 -c2 --mem-per-cpu 10 --gpus-per-node 1 --comment c --nice=5 -p debug --time-min 2 -t9
      --deadline 2061-01-01 --wrap true
  - run: >-
      sbatch -H -a 1-9:2%2 --wrap true; sbatch -H -n1 : -n2 --wrap true; sbatch -b 2060-01-01 -d afterok:$(<running) --wrap true
  - wait: {run: test -e up}
  - run: |
      scontrol update job $(squeue -h -n held -o %i) TimeLimit=8 AdminComment=a
      scontrol create ReservationName=later Users=alice StartTime=2060-01-01 Duration=60 Nodes=n1 CoreCnt=2 Licenses=any Flags=DAILY
      scontrol update NodeName=n2 State=DRAIN Reason=kept Comment=c Extra=e Weight=5
      scontrol update PartitionName=debug MaxTime=99; scontrol create PartitionName=added Nodes=n1
      strigger --set --node=n1 --down -p /bin/true
      cat > /tmp/state <<'END'
      scontrol show job; scontrol show step; scontrol show res; scontrol show licenses; strigger --get
      sinfo -N -S N,P -O NodeList,Partition,Time,StateLong,Reason,Comment,Extra,Weight,CPUsState,GresUsed
      END
    user: root
    may_fail: true
  - reconfigure: KillWait=20
  - run: sh /tmp/state > reconfigured
  - restart: slurmctld
  - run: sh /tmp/state > restarted; touch go
witness: {run: squeue -h -t all -j $(<running) -o %T | grep -E 'COMPLETED|FAIL'}
observe:
  - {name: after the reconfigure, run: cat reconfigured, mask: '(?<=Reason=)(Dependency|BeginTime|None)', ignore: ^AccrueTime$}
  - {name: after the restart, run: cat restarted, mask: '(?<=Reason=)(Dependency|BeginTime|None)', ignore: ^AccrueTime$}
  - {name: the running job goes on, run: cat out; squeue -h -t all -j $(<running) -o %T; scontrol show licenses}
  - {name: ids go on, run: sbatch -H --wrap true}
