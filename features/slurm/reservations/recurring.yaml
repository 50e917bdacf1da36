title: A recurring reservation skips to its next turn
scheduler: slurm
covers: [scontrol]
pool: {like: managed}
sharing: busy
witness: {run: scontrol ping}
observe:
  - name: skipping twice
    run: |
      scontrol create ReservationName=alice_r Users=alice StartTime=2066-01-01T08:00 Duration=30 Nodes=n3 Flags=$VALUE,OVERLAP || exit
      for turn in 1 2; do changes res alice_r scontrol update ReservationName=alice_r Skip; done; scontrol delete ReservationName=alice_r
    user: root
    each: [HOURLY, DAILY, WEEKDAY, WEEKEND, WEEKLY]
