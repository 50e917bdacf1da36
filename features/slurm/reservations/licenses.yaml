title: Reserved licenses are kept from the jobs outside
scheduler: slurm
covers: [scontrol, scancel, squeue]
pool: {like: managed}
sharing: busy
steps:
  - run: scontrol create ReservationName=alice_r Users=alice StartTime=now Duration=10 Licenses=reserved:3 Flags=ANY_NODES
    user: root
witness: {run: scontrol show res alice_r | grep -w ACTIVE}
observe:
  - name: asking for
    run: >-
      j=$(sbatch --parsable -t8 $VALUE --wrap 'sleep 600') && await $j 'RUNNING|Licenses|Reserv' && scontrol show licenses
      reserved
    each: [-L reserved:2 --reservation alice_r, -L reserved:1 --reservation alice_r, -L reserved:2]
  - name: deleting
    run: scancel -u alice; while squeue -h -u alice | grep -q .; do sleep 0.3; done; scontrol delete ReservationName=alice_r
    user: root
