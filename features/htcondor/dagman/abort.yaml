title: A node's exit status aborts the DAG, without a retry
scheduler: htcondor
covers: [DAG ABORT-DAG-ON, condor_q, condor_history]
pool: {like: dagman}
steps:
  - run: |
      cat > stuck.sub <<'END'
      executable = /bin/true
      requirements = false
      queue
      END
  - submit: my.dag
    text: |
      JOB Stuck stuck.sub
      JOB Bad /opt/dag/note.sub
      JOB Later /opt/dag/note.sub
      VARS Bad status="7"
      RETRY Bad 3
      PARENT Bad CHILD Later
      ABORT-DAG-ON Bad 7 RETURN 2
witness: {log: my.dag.dagman.log, matches: 'Job terminated\.', timeout: 60}
observe:
  - name: the outcome
    run: /opt/dag/outcome my.dag
    ignore: ^Nodes
  - name: what ran
    run: cat trace
  - name: the other node
    run: |
      while condor_q alice -af ProcId | grep -q .; do sleep 0.3; done
      condor_history alice -constraint 'DAGNodeName == "Stuck"' -af:ln JobStatus RemoveReason
