title: A final node that succeeds makes a failed DAG succeed
scheduler: htcondor
covers: [DAG FINAL]
pool: {like: dagman}
steps:
  - submit: my.dag
    text: |
      JOB A /opt/dag/note.sub
      JOB B /opt/dag/note.sub
      VARS A status="1"
      PARENT A CHILD B
      FINAL Last /opt/dag/note.sub
      VARS Last words="status $(DAG_STATUS) failed $(FAILED_COUNT)"
      SCRIPT PRE ALL_NODES /opt/dag/note 0 for all $JOB
      SCRIPT POST Last /opt/dag/note 0 post $DAG_STATUS $FAILED_COUNT
witness: {log: my.dag.dagman.log, matches: 'Job terminated\.', timeout: 60}
observe:
  - name: the outcome
    run: /opt/dag/outcome my.dag
  - name: what ran
    run: cat trace
