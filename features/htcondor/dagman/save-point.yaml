title: A DAG is run again from a save point
scheduler: htcondor
covers: [DAG SAVE_POINT_FILE, condor_submit_dag]
pool: {like: dagman}
steps:
  - submit: my.dag
    text: |
      JOB A /opt/dag/note.sub NOOP
      JOB B /opt/dag/note.sub NOOP
      SCRIPT PRE ALL_NODES /opt/dag/note 0 $JOB
      PARENT A CHILD B
      SAVE_POINT_FILE A ./start.save
      SAVE_POINT_FILE B
  - wait: {log: my.dag.dagman.log, matches: 'Job terminated\.', timeout: 60}
  - run: echo again >> trace && condor_submit_dag -f -load_save B-my.dag.save my.dag
witness:
  run: grep -A1 again trace | grep -v again && [ -z "$(condor_q alice -af ClusterId)" ]
  timeout: 60
observe:
  - name: the outcome
    run: /opt/dag/outcome my.dag
  - name: what ran
    run: cat trace
  - name: the files
    run: grep -v '^#' start.save save_files/*
