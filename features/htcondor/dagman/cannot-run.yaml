title: A DAG with a cycle, or a node that cannot be submitted, fails
scheduler: htcondor
covers: [DAG CONFIG]
pool: {like: dagman}
steps:
  - run: echo 'DAGMAN_MAX_SUBMIT_ATTEMPTS = 1' > once.config && printf 'universe = nosuch\nqueue\n' > bad.sub
  - submit: cycle.dag
    text: |
      JOB A /opt/dag/note.sub
      JOB B /opt/dag/note.sub
      PARENT A CHILD B
      PARENT B CHILD A
  - submit: my.dag
    text: |
      CONFIG once.config
      JOB Missing nosuch.sub
      JOB Bad bad.sub
      JOB Good /opt/dag/note.sub
      SCRIPT POST Bad /opt/dag/note 1 post $RETURN
  - wait: {log: cycle.dag.dagman.log, matches: 'Job terminated\.', timeout: 60}
witness: {log: my.dag.dagman.log, matches: 'Job terminated\.', timeout: 60}
observe:
  - name: the outcome
    run: /opt/dag/outcome my.dag
  - name: the cycle
    run: /opt/dag/outcome cycle.dag; grep -i 'error.*cycle' cycle.dag.dagman.out
  - name: what ran
    run: sort trace
