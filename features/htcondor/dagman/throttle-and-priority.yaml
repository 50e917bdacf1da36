title: Nodes of a throttled category run one at a time, by priority
scheduler: htcondor
covers: [DAG CATEGORY, DAG MAXJOBS, DAG PRIORITY, DAG INCLUDE, condor_submit_dag, condor_history]
pool: {like: dagman}
steps:
  - run: |
      cat > order.inc <<'END'
      PRIORITY Low -3
      PRIORITY High 5
      END
      cat > my.dag <<'END'
      JOB Low /opt/dag/note.sub
      JOB Plain /opt/dag/note.sub
      JOB High /opt/dag/note.sub
      INCLUDE order.inc
      CATEGORY ALL_NODES narrow
      MAXJOBS narrow 1
      END
  - run: condor_submit_dag -priority 10 -batch-name 'my batch' my.dag
witness: {log: my.dag.dagman.log, matches: 'Job terminated\.', timeout: 60}
observe:
  - name: the outcome
    run: /opt/dag/outcome my.dag
  - name: the order
    run: cat trace
  - name: the events
    run: grep -oE '^00[05]' my.dag.nodes.log
  - name: the jobs
    run: condor_history alice -af:l DAGNodeName JobPrio JobBatchName
    sort: true
