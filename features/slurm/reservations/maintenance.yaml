title: Only a job that would end in time starts before a maintenance
scheduler: slurm
covers: [scontrol, squeue, sinfo]
pool: {like: contended}
sharing: busy
steps:
  - {run: scontrol create PartitionName=alice_p Nodes=n7 PreemptMode=off, user: root}
  - {run: scontrol create ReservationName=alice_r Users=root StartTime=now+1hour Duration=60 Nodes=n7 Flags=MAINT, user: root}
  - run: sbatch --parsable -p alice_p -t120 --wrap true > long; sbatch --parsable -p alice_p -t30 --wrap 'sleep 600' > short
  - run: sbatch --parsable -p alice_p -t120 --time-min 10 --wrap 'sleep 600' > flexible
witness: {run: await $(<short) RUNNING}
observe:
  - {name: the long job, run: await $(<long) 'ReqNode|COMPLETED'}
  - name: the flexible job is cut to fit
    run: await $(<flexible) RUNNING; squeue -h -j $(<flexible) -o %l | sed -E 's/^([1-5][0-9]|1:00):..$/under an hour/'
  - name: reserving the busy node
    run: scontrol create ReservationName=alice_now Users=root StartTime=now Duration=5 Nodes=n7 $VALUE
    user: root
    each: [Flags=MAINT, 'Flags=MAINT,IGNORE_JOBS']
  - {name: the node, run: until sinfo -h -n n7 -p alice_p -O StateComplete:60 | grep -o maintenance; do sleep 0.3; done}
  - name: deleting
    run: scontrol delete ReservationName=alice_now; scontrol delete ReservationName=alice_r; await $(<~alice/long) COMPLETED
    user: root
