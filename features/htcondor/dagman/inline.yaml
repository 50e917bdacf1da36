title: A submit description is written inside the DAG
scheduler: htcondor
covers: [DAG SUBMIT-DESCRIPTION, DAG JOB]
pool: {like: dagman}
steps:
  - submit: my.dag
    text: |
      SUBMIT-DESCRIPTION shared {
        universe = scheduler
        executable = /opt/dag/note
        # a comment
        arguments = 0 shared $(JOB) $(word)
      }
      JOB A shared
      JOB B shared
      VARS B word="with_a_variable"
      JOB C {
        universe = local
        executable = /opt/dag/note
        arguments = 0 own $(JOB) $(DAG_PARENT_NAMES)
      }
      PARENT A CHILD C
witness: {log: my.dag.dagman.log, matches: 'Job terminated\.', timeout: 60}
observe:
  - name: the outcome
    run: /opt/dag/outcome my.dag
  - name: what ran
    run: sort trace
