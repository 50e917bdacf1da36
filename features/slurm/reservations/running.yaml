title: An active reservation keeps its node for its user, and draws her jobs in if magnetic
scheduler: slurm
covers: [scontrol, scancel, squeue, sinfo, sbatch --reservation]
pool: {like: contended}
sharing: busy
steps:
  - {run: scontrol create ReservationName=alice_r Users=alice StartTime=now Duration=30 Nodes=n6, user: root}
  - {run: scontrol create PartitionName=alice_p Nodes=n6 PreemptMode=off, user: root}
  - run: sbatch --parsable -p alice_p -t5 -o out --reservation alice_r --wrap 'echo $SLURM_JOB_RESERVATION' > inside
  - run: sbatch --parsable -p alice_p -t5 --wrap true > outside
witness: {run: await $(<inside) COMPLETED}
observe:
  - {name: the job inside, run: cat out}
  - {name: the job outside, run: await $(<outside) 'ReqNode|Resources|Reserv|COMPLETED' | cut -d' ' -f1}
  - {name: the node, run: sinfo -h -n n6 -p alice_p -O StateComplete:60 | grep -o reserved}
  - {name: bob asks for it, run: sbatch -H -D /tmp --reservation alice_r --wrap true, user: bob}
  - {name: magnetic, run: scontrol update ReservationName=alice_r Flags+=MAGNETIC, user: root}
  - name: a new job is drawn in
    run: j=$(sbatch --parsable -p alice_p -t5 --wrap true); await $j COMPLETED; squeue -h -t all -j $j -o %v
  - name: deleting
    run: scancel -u alice; while squeue -h -u alice | grep -q .; do sleep 0.3; done; scontrol delete ReservationName=alice_r
    user: root
