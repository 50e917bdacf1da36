title: Commands that name a file take their options, and refuse wrong ones
scheduler: htcondor
covers: [
  DAG DOT, DAG NODE_STATUS_FILE, DAG JOBSTATE_LOG, DAG SAVE_POINT_FILE, DAG CONNECT, DAG PIN_IN, DAG PIN_OUT,
  condor_dagman,
]
pool: {like: dagman}
steps:
  - run: printf 'JOB X x.sub\nPIN_OUT X 1\n' > out.dag && printf 'JOB Y y.sub\nPIN_IN Y 1\n' > in.dag
witness:
  run: /opt/dag/parse '' | grep 'Nodes = 2'
observe:
  - name: files
    each: [
      DOT, DOT d UPDATE DONT-OVERWRITE, DOT d INCLUDE, DOT d NOSUCH, NODE_STATUS_FILE, NODE_STATUS_FILE s 5 ALWAYS-UPDATE,
      NODE_STATUS_FILE s ALWAYS-UPDATE, NODE_STATUS_FILE s soon, 'NODE_STATUS_FILE s\nNODE_STATUS_FILE t', JOBSTATE_LOG,
      JOBSTATE_LOG j extra, 'JOBSTATE_LOG j\nJOBSTATE_LOG k', SAVE_POINT_FILE, SAVE_POINT_FILE Z, SAVE_POINT_FILE A f extra,
    ]
    run: /opt/dag/parse "$VALUE"
  - name: pins
    each: [
      'SPLICE O out.dag\nSPLICE I in.dag\nCONNECT O I', 'SPLICE O out.dag\nSPLICE I in.dag\nCONNECT I O', CONNECT A B,
      PIN_IN A 0, PIN_OUT A,
    ]
    run: /opt/dag/parse "$VALUE"
  - name: a picture without a run
    run: /opt/dag/parse 'DOT picture\nPARENT A CHILD B' && cat picture
