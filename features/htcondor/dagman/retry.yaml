title: A failed node is run again, unless it exits with a given status
scheduler: htcondor
covers: [DAG RETRY]
pool: {like: dagman}
steps:
  - run: |
      cat > third.sub <<'END'
      universe = scheduler
      executable = /opt/dag/note
      left = 2 - $(RETRY)
      arguments = $INT(left) $(JOB) try $(RETRY)
      queue
      END
  - submit: my.dag
    text: |
      JOB Third third.sub
      JOB Never /opt/dag/note.sub
      JOB Fatal /opt/dag/note.sub
      VARS Never status="1" words="try $(RETRY)"
      VARS Fatal status="9" words="try $(RETRY)"
      RETRY ALL_NODES 1
      RETRY Third 5
      RETRY Fatal 5 UNLESS-EXIT 9
witness: {log: my.dag.dagman.log, matches: 'Job terminated\.', timeout: 60}
observe:
  - name: the outcome
    run: /opt/dag/outcome my.dag
  - name: the tries
    run: sort trace
