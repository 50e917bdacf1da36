title: An admin adds and deletes accounts, users and QOSs through REST
scheduler: slurm
covers: [sacctmgr]
pool: {like: managed}
sharing: busy
witness: {run: rest GET slurm/ping | grep -i up}
observe:
  - name: doing
    run: eval rest $VALUE
    user: root
    each:
      - >-
        POST slurmdb/qos '{"qos": [{"name": "alice_q", "priority": 3, "flags": ["DENY_LIMIT"], "limits": {"max": {"wall_clock":
        {"per": {"job": 30}}}}}]}'
      - >-
        POST slurmdb/accounts_association '{"association_condition": {"accounts": ["alice_a"]}, "account": {"description": "d",
        "organization": "o"}}'
      - 'POST slurmdb/users_association ''{"association_condition": {"accounts": ["alice_a"], "users": ["alice"]}, "user": {}}'''
      - >-
        POST slurmdb/associations '{"associations": [{"account": "alice_a", "user": "alice", "cluster": "batchlab", "qos":
        ["alice_q"], "max": {"jobs": {"active": 2}}}]}'
      - GET slurmdb/account/alice_a
  - {name: the result, run: sacctmgr -P show qos alice_q; sacctmgr -P show assoc account=alice_a}
  - {name: a user may not, run: rest DELETE slurmdb/qos/alice_q}
  - name: deleting
    run: rest DELETE "slurmdb/$VALUE"
    user: root
    each: ['association?account=alice_a&user=alice', account/alice_a, qos/alice_q]
