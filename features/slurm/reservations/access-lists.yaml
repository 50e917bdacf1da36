title: A reservation's users, accounts and groups are added and taken away
scheduler: slurm
covers: [scontrol, scancel]
pool: {like: managed}
sharing: busy
steps:
  - {run: scontrol create ReservationName=alice_r Users=alice StartTime=2064-01-01 Duration=60 Nodes=n1, user: root}
witness: {run: scontrol show res alice_r}
observe:
  - name: setting
    run: |
      changes res alice_r scontrol update ReservationName=alice_r $VALUE; echo Status=$?
      cd ~alice && runuser -u alice -- sbatch -QH -t5 --reservation alice_r --wrap true && scancel -u alice
    user: root
    each: [Users+=bob, 'Users+=bob,bob', Users-=alice, Users-=bob, 'Users=alice,alice', Users=-alice, Users=-bob,
           'Users=alice,-bob', Users=nobody_here, Users=bob Accounts=lab, Users=, Accounts=-lab, Accounts=nothing,
           Accounts=root, Groups=alice Accounts=, Users=alice, Groups=bob]
  - {name: deleting, run: scontrol delete ReservationName=alice_r, user: root}
