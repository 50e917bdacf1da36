title: The queue's tools show a running DAG as one batch
scheduler: htcondor
covers: [condor_q, htcondor, condor_submit_dag]
pool: {like: dagman}
steps:
  - run: |
      cat > stuck.sub <<'END'
      executable = /bin/true
      transfer_executable = false
      requirements = false
      queue
      END
  - submit: my.dag
    text: |
      JOB A stuck.sub NOOP
      JOB B stuck.sub
      JOB C stuck.sub
      PARENT A CHILD B
      PARENT B CHILD C
witness:
  run: condor_q alice -af DAG_NodesDone DAG_NodesQueued | grep -x '1 1' && grep 'ULOG_SUBMIT .*Node B' my.dag.dagman.out
observe:
  - name: condor_q
    each:
      - -batch
      - -dag -nobatch
      - -af:ln DAGNodeName DAG_NodesTotal DAG_NodesUnready DAG_Status DAG_InRecovery DAGMan_MaxIdle DAGMan_MaxJobs DAGMan_MaxPreScripts
    run: condor_q alice $VALUE
    mask: (?<=R 0 )[\d.]+|-CsdVersion.*
  - name: htcondor dag status
    run: htcondor dag status $(condor_q alice -constraint 'JobUniverse == 7' -af ClusterId)
    mask: \d+:\d\d:\d\d|(?<=running for ).*
  - name: a second start
    run: condor_submit_dag my.dag
