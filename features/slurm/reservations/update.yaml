title: A reservation is moved, resized and given to others
scheduler: slurm
covers: [scontrol]
pool: {like: managed}
sharing: busy
steps:
  - {run: scontrol create ReservationName=alice_r Users=alice StartTime=2063-01-01 Duration=60 Nodes=n1, user: root}
witness: {run: scontrol show res alice_r}
observe:
  - name: setting
    run: changes res alice_r scontrol update ReservationName=alice_r $VALUE
    user: root
    each: [Duration=120, Duration+=30, Duration-=15, EndTime=2063-01-02, StartTime=2063-01-01T12:00, EndTime=2062-06-01,
           Nodes+=n2, Nodes-=n1, 'Nodes=n[1-2]', NodeCnt=1, Flags+=MAINT, Flags-=MAINT, Flags=FLEX, Licenses=any:2, Licenses=,
           Comment=why, MaxStartDelay=5, Skip, Colour=red]
  - name: deleting
    run: scontrol delete ReservationName=$VALUE
    user: root
    each: [alice_r, alice_r2]
