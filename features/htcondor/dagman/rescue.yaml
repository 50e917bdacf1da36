title: A failed DAG goes on from its rescue file
scheduler: htcondor
covers: [DAG DONE, DAG RETRY, condor_submit_dag]
pool: {like: dagman}
steps:
  - submit: my.dag
    text: |
      JOB A /opt/dag/note.sub
      JOB B /opt/dag/note.sub
      JOB C /opt/dag/note.sub NOOP
      VARS B status="1"
      RETRY C 2
      PARENT B CHILD C
  - wait: {log: my.dag.dagman.log, matches: 'Job terminated\.', timeout: 60}
  - run: cp my.dag.rescue001 first && sort trace > before && rm trace && sed -i /VARS/d my.dag && condor_submit_dag my.dag
witness: {log: my.dag.dagman.log, matches: 'Job terminated\.', count: 2, timeout: 60}
observe:
  - name: the outcome
    run: /opt/dag/outcome my.dag
  - name: the rescue file
    run: cat first
  - name: what ran
    run: grep . before trace
  - name: starting anew
    each: [-DoRescueFrom 2, -DoRescueFrom 1, -AutoRescue 0, -force]
    run: condor_submit_dag -no_submit $VALUE my.dag && ls my.dag.rescue*
