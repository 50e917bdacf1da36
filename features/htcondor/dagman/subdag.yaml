title: A node is a DAG of its own, whose failure is the node's
scheduler: htcondor
covers: [DAG SUBDAG, condor_history]
pool: {like: dagman}
steps:
  - run: mkdir sub && printf 'JOB X /opt/dag/note.sub\nVARS X status="1"\n' > sub/inner.dag
  - submit: my.dag
    text: |
      SUBDAG EXTERNAL Inner inner.dag DIR sub
      PRIORITY Inner 4
      SCRIPT POST Inner /opt/dag/note 1 post $RETURN
witness: {log: my.dag.dagman.log, matches: 'Job terminated\.', timeout: 60}
observe:
  - name: the outcome
    run: /opt/dag/outcome my.dag
  - name: the inner DAG
    run: cd sub && /opt/dag/outcome inner.dag && ls
  - name: what ran where
    run: grep -r --include trace .
  - name: the jobs
    run: condor_history alice -af:l DAGNodeName DAGManJobId JobPrio JobBatchName ExitCode
    sort: true
