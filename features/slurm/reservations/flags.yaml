title: A reservation takes its flags, and refuses those that conflict
scheduler: slurm
covers: [scontrol]
pool: {like: managed}
sharing: busy
witness: {run: scontrol ping}
observe:
  - name: creating
    run: >-
      scontrol create ReservationName=alice_r Users=alice StartTime=2080-01-01 Duration=30 NodeCnt=1 Flags=$VALUE && scontrol
      show res alice_r | grep -oE '(Flags|NodeCnt|TRES)=\S*'; s=$?; scontrol delete res=alice_r 2> /dev/null; exit $s
    user: root
    each: [MAINT, 'overlap,ignore_jobs', DAILY, HOURLY, WEEKDAY, WEEKEND, WEEKLY, 'DAILY,WEEKLY', 'FLEX,FLEX', MAGNETIC,
           ANY_NODES, NO_HOLD_JOBS_AFTER, PURGE_COMP, PURGE_COMP=10, REPLACE, REPLACE_DOWN, STATIC_ALLOC,
           'REPLACE,STATIC_ALLOC', 'REPLACE,MAINT', USER_DELETE, PART_NODES, 'TIME_FLOAT,DAILY', SOMETIMES]
