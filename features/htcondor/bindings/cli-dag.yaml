title: The htcondor command submits a DAG
scheduler: htcondor
covers: [htcondor, condor_history]
pool: {like: dagman}
steps:
  - run: echo 'JOB A /opt/dag/note.sub' > my.dag && htcondor dag submit my.dag
witness:
  run: condor_history alice -af ClusterId JobSubmitMethod DAGNodeName | grep undefined$
observe:
  - name: the jobs
    run: condor_history alice -af:l DAGNodeName JobSubmitMethod ExitCode
    sort: true
  - name: a node is no DAG
    run: htcondor dag status $(condor_history alice -constraint 'DAGNodeName == "A"' -af ClusterId)
  - name: no such file
    run: htcondor dag submit nosuch.dag
