title: A reservation's start, end and duration are given in many ways
scheduler: slurm
covers: [scontrol]
pool: {like: managed}
sharing: busy
witness: {run: scontrol ping}
observe:
  - name: creating
    run: >-
      scontrol create ReservationName=alice_r Users=alice Nodes=n1 $VALUE && scontrol show res alice_r && scontrol delete
      res=alice_r
    user: root
    each: [StartTime=2060-01-01T10:00 Duration=90, StartTime=2060-01-01 Duration=1-2:03:04,
           StartTime=2060-01-01 EndTime=2060-01-03T12:00:30, StartTime=01/02/60 Duration=0:30,
           StartTime=2060-01-01 EndTime=2060-01-02 Duration=5, StartTime=2060-01-02 EndTime=2060-01-01, StartTime=2060-01-01,
           StartTime=2060-01-01 Duration=long, StartTime=2001-01-01 Duration=5, StartTime=never Duration=5,
           StartTime=2060-01-01 Duration=5 MaxStartDelay=10 Comment=why]
