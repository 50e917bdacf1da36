title: A spliced file becomes part of the DAG, and runs in its own folder
scheduler: htcondor
covers: [DAG SPLICE]
pool: {like: dagman}
steps:
  - run: >-
      mkdir sub && printf 'JOB X /opt/dag/note.sub\nSPLICE Deep deep.dag\n' > sub/part.dag && echo 'JOB Y /opt/dag/note.sub' >
      sub/deep.dag
  - submit: my.dag
    text: |
      JOB Last /opt/dag/note.sub
      SPLICE One part.dag DIR sub
      PARENT One CHILD Last
      NODE_STATUS_FILE status
witness: {log: my.dag.dagman.log, matches: 'Job terminated\.', timeout: 60}
observe:
  - name: the outcome
    run: /opt/dag/outcome my.dag
  - name: what ran where
    run: grep . trace sub/trace
    sort: true
  - name: the nodes
    run: grep ' Node = ' status
