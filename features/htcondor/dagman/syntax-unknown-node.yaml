title: Commands that name no node of the DAG, or nothing else, are refused
scheduler: htcondor
covers: [DAG RETRY, DAG SCRIPT, DAG VARS, DAG PRIORITY, DAG CATEGORY, condor_dagman]
pool: {like: dagman}
sharing: none
witness:
  run: /opt/dag/parse '' | grep 'Nodes = 2'
observe:
  - name: command
    each: [PRIORITY Z 1, CATEGORY Z c, PRE_SKIP Z 1, ABORT-DAG-ON Z 1, RETRY Z 1, SCRIPT PRE Z x, 'VARS Z x="1"', VARS A]
    run: /opt/dag/parse "$VALUE"
