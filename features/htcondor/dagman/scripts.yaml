title: PRE and POST scripts decide whether a node has succeeded
scheduler: htcondor
covers: [DAG SCRIPT, DAG PRE_SKIP]
pool: {like: dagman}
steps:
  - submit: my.dag
    text: |
      JOB Saved /opt/dag/note.sub
      VARS Saved status="3"
      SCRIPT POST Saved /opt/dag/note 0 post $JOB $RETURN
      JOB Spoiled /opt/dag/note.sub
      SCRIPT POST Spoiled /opt/dag/note 1 post $JOB $RETURN
      JOB Stopped /opt/dag/note.sub
      SCRIPT PRE Stopped /opt/dag/note 2 pre $JOB
      SCRIPT POST Stopped /opt/dag/note 0 post $JOB $RETURN $PRE_SCRIPT_RETURN
      JOB Skipped /opt/dag/note.sub
      SCRIPT PRE Skipped /opt/dag/note 5 pre $JOB
      SCRIPT POST Skipped /opt/dag/note 1 post $JOB
      PRE_SKIP Skipped 5
      JOB Missing /opt/dag/note.sub
      SCRIPT PRE Missing nosuch
witness: {log: my.dag.dagman.log, matches: 'Job terminated\.', timeout: 60}
observe:
  - name: the outcome
    run: /opt/dag/outcome my.dag
  - name: what ran
    run: sort trace
