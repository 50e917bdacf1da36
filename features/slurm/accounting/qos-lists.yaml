title: An account's QOS list is inherited, with what a user adds or takes away
scheduler: slurm
covers: [sacctmgr]
pool: {like: managed}
sharing: busy
steps:
  - run: >-
      sacctmgr -i add qos alice_1,alice_2,alice_3 && sacctmgr -i add account alice_a qos=alice_1 && sacctmgr -i add user alice
      account=alice_a
    user: root
witness: {run: sacctmgr -nP show assoc user=alice | grep alice_a}
observe:
  - name: doing
    run: eval sacctmgr -i $VALUE; echo Status=$?; sacctmgr -nP show assoc account=alice_a format=User,QOS,DefaultQOS
    user: root
    each:
      - modify account alice_a set qos+=alice_2
      - modify user alice where account=alice_a set qos+=alice_3,alice_3
      - modify user alice where account=alice_a set qos-=alice_1
      - modify account alice_a set defaultqos=alice_2
      - modify account alice_a set qos+=nothing
      - modify account alice_a set qos=alice_2,+alice_3
      - delete qos alice_3
      - modify account alice_a set defaultqos=-1
      - modify user alice where account=alice_a set qos=\'\'
