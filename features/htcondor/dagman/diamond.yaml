title: A node runs on a worker once its parents have succeeded
scheduler: htcondor
covers: [DAG JOB, DAG PARENT, condor_dagman, condor_history]
pool: {like: dagman}
steps:
  - run: |
      cat > copy.sub <<'END'
      executable = /bin/cat
      transfer_executable = false
      should_transfer_files = yes
      input = trace
      output = copy
      queue
      END
  - submit: my.dag
    text: |
      JOB A /opt/dag/note.sub
      JOB B /opt/dag/note.sub
      JOB C /opt/dag/note.sub
      JOB D copy.sub
      PARENT A CHILD B C
      PARENT B C CHILD D
witness: {log: my.dag.dagman.log, matches: 'Job terminated\.', timeout: 60}
observe:
  - name: the outcome
    run: /opt/dag/outcome my.dag
  - name: what the last node saw
    run: head -1 copy; tail -n +2 copy | sort
  - name: the files
    run: ls
  - name: the nodes
    run: >-
      condor_history alice -constraint 'DAGNodeName =!= undefined' -af:l DAGNodeName DAGManJobId JobBatchName JobPrio
      'size(DAGParentNodeNames)'
    sort: true
  - name: the last node's ad
    run: >-
      condor_history alice -constraint 'DAGNodeName == "D"' -long | grep -iE
      '^(DAG|Submit|UserLog|JobBatch|KeepClaim|JobNotif|JobSubmit)' | grep -v ParentNode
  - name: DAGMan's ad
    run: >-
      condor_history alice -constraint 'DAGNodeName =?= undefined' -long | grep -E
      '^(DAG_|JobUniverse|OnExit|OtherJob|RemoveKill|ExitCode|JobBatch)' | grep -vE 'DAG_(Stats|Address|CommandS)'
  - name: the metrics
    run: cat my.dag.metrics
    ignore: time|duration
