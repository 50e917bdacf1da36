title: A DAG writes its nodes' states, their history and a picture
scheduler: htcondor
covers: [DAG NODE_STATUS_FILE, DAG JOBSTATE_LOG, DAG DOT]
pool: {like: dagman}
steps:
  - run: echo 'rankdir = LR;' > header
  - submit: my.dag
    text: |
      JOB A /opt/dag/note.sub
      JOB B /opt/dag/note.sub
      JOB C /opt/dag/note.sub
      JOB D /opt/dag/note.sub DONE
      SCRIPT PRE A /bin/true
      SCRIPT POST A /bin/true
      VARS B status="4"
      PARENT A CHILD B
      PARENT B CHILD C
      NODE_STATUS_FILE status 1 ALWAYS-UPDATE
      JOBSTATE_LOG states
      DOT picture UPDATE INCLUDE header
witness: {log: my.dag.dagman.log, matches: 'Job terminated\.', timeout: 60}
observe:
  - name: the outcome
    run: /opt/dag/outcome my.dag
  - name: the status file
    run: cat status
  - name: the history
    run: cat states
  - name: the picture
    run: cat picture
