title: Reservations may share a node only if one of them says so
scheduler: slurm
covers: [scontrol, sinfo]
pool: {like: managed}
sharing: busy
steps:
  - {run: scontrol create ReservationName=alice_r Users=alice StartTime=2065-01-01T10:00 Duration=60 Nodes=n1, user: root}
witness: {run: scontrol show res alice_r}
observe:
  - name: another
    run: scontrol create ReservationName=alice_$ROW Users=alice Duration=60 StartTime=2065-01-01T$VALUE
    user: root
    each: [10:30 Nodes=n1, 11:00 Nodes=n1, '09:01 Nodes=n[1-2]', 10:00 NodeCnt=2, 10:00 NodeCnt=1,
           10:30 Nodes=n1 Flags=OVERLAP, 10:30 Nodes=n1 Flags=MAINT, 15:00 Nodes=n1 ReservationName=alice_r]
  - {name: sinfo, run: sinfo -T | grep -E 'RESV|alice', keep: [hosts]}
  - {name: as JSON, run: scontrol --json show reservation alice_r}
  - {name: moving into it, run: scontrol update ReservationName=alice_2 StartTime=2065-01-01T10:15, user: root}
  - name: deleting
    run: for name in $(scontrol -o show res | grep -o 'alice_\w*'); do scontrol delete ReservationName=$name; done
    user: root
