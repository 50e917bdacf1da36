title: Dependencies and finished nodes are declared, and wrong ones are refused
scheduler: htcondor
covers: [DAG PARENT, DAG DONE, DAG REJECT, DAG INCLUDE, DAG SPLICE, condor_dagman]
pool: {like: dagman}
steps:
  - run: echo 'JOB X x.sub' > one.dag && echo 'FINAL F f.sub' > final.dag && touch empty.dag
witness:
  run: /opt/dag/parse '' | grep 'Nodes = 2'
observe:
  - name: PARENT
    each: [
      parent A child B, PARENT A A CHILD B B, 'PARENT A CHILD B\nPARENT A CHILD B', PARENT A CHILD, PARENT CHILD B, PARENT A B,
      PARENT A CHILD Z, 'PARENT A CHILD C\nJOB C c.sub', 'FINAL F f.sub\nPARENT A CHILD F',
      'SERVICE S s.sub\nPARENT S CHILD A', PARENT ALL_NODES CHILD B,
    ]
    run: /opt/dag/parse "$VALUE"
  - name: DONE and REJECT
    each: [DONE A, DONE Z, DONE, DONE A B, REJECT]
    run: /opt/dag/parse "$VALUE"
  - name: INCLUDE and SPLICE
    each: [
      INCLUDE one.dag, 'INCLUDE one.dag\nINCLUDE one.dag', INCLUDE nosuch.dag, INCLUDE, 'SPLICE S one.dag\nSPLICE T one.dag',
      'SPLICE S one.dag\nSPLICE S one.dag', SPLICE S nosuch.dag, SPLICE S final.dag, 'SPLICE S empty.dag\nPARENT A CHILD S',
      SPLICE A one.dag, 'INCLUDE empty.dag\nSPLICE S one.dag\nPARENT S CHILD A',
    ]
    run: /opt/dag/parse "$VALUE"
