title: A removed DAG takes its jobs with it, and leaves a rescue file
scheduler: htcondor
covers: [condor_rm, condor_history]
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
  - run: condor_rm -constraint 'Owner == "alice" && JobUniverse == 7'
witness:
  run: '[ -z "$(condor_q alice -af ClusterId)" ]'
observe:
  - name: the jobs
    run: condor_history alice -af:l DAGNodeName JobStatus
    sort: true
  - name: the rescue file
    run: grep -v '^#' my.dag.rescue001
