title: A DAG that is held and released recovers from its log
scheduler: htcondor
covers: [condor_hold, condor_q, condor_release]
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
      JOB A /opt/dag/note.sub
      JOB B stuck.sub
      PARENT A CHILD B
  - wait: {log: my.dag.dagman.out, matches: ULOG_SUBMIT for .*Node B, timeout: 60}
  - run: condor_hold -constraint 'Owner == "alice" && JobUniverse == 7'
  - wait: {log: my.dag.dagman.log, matches: Job was held, timeout: 60}
  - run: condor_q alice -af:l DAGNodeName JobStatus && condor_release alice
witness: {log: my.dag.dagman.log, matches: Job was released, timeout: 60}
observe:
  - name: the recovery
    run: for _ in {1..30}; do grep -o 'done with RECOVERY mode' my.dag.dagman.out && exit; sleep 0.5; done; exit 1
  - name: the jobs
    run: condor_q alice -af:ln DAGNodeName JobStatus
  - name: what ran
    run: cat trace
