title: A job waits for its reservation, which cannot be deleted under it
scheduler: slurm
covers: [scontrol, scancel, squeue, sbatch --reservation]
pool: {like: managed}
sharing: busy
steps:
  - run: scontrol create ReservationName=alice_r Users=alice StartTime=2057-01-01 Duration=60 Nodes=n1 Flags=USER_DELETE
    user: root
  - run: sbatch --parsable --reservation alice_r -t5 --wrap true > id
witness: {run: await $(<id) Reservation}
observe:
  - {name: the queue, run: squeue -R alice_r -o '%i %T %r %v'}
  - name: asking for
    run: j=$(sbatch --parsable -H $VALUE --wrap true) && squeue -h -j $j -o '%v %l' && scancel $j
    each: [--reservation alice_r, --reservation alice_r -t61, --reservation alice_r -N2, '--reservation alice_r,alice_r',
           '--reservation alice_r,nothing', --reservation nothing]
  - {name: bob deletes it, run: scontrol delete ReservationName=alice_r, user: bob}
  - {name: alice deletes it, run: 'scontrol delete ReservationName=alice_r; echo Status=$?; await $(<id) .'}
  - {name: without the job, run: scancel -R alice_r; scontrol delete ReservationName=alice_r}
