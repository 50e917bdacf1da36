title: A script can ask to be run again, and another runs when a job is held
scheduler: htcondor
covers: [DAG SCRIPT, condor_qedit, condor_release, condor_hold]
pool: {like: dagman}
steps:
  - run: |
      cat > later <<'END'
      #!/bin/sh
      echo deferred >> tries
      [ $(wc -l < tries) -ge 2 ] || exit 4
      END
      chmod +x later
      cat > free <<'END'
      #!/bin/sh
      echo "hold script of $1" >> trace
      condor_release -constraint "Owner == \"alice\" && DAGNodeName == \"$1\""
      END
      chmod +x free
      cat > held.sub <<'END'
      universe = scheduler
      executable = /bin/true
      periodic_release = false
      hold = true
      queue
      END
  - submit: my.dag
    text: |
      JOB A /opt/dag/note.sub NOOP
      SCRIPT DEFER 4 1 PRE A later
      JOB B held.sub
      SCRIPT HOLD B free $JOB
      JOB C held.sub NOOP
  - wait:
      run: condor_q alice -af DAGNodeName | grep -x B
  - run: >-
      condor_qedit -constraint 'DAGNodeName == "B"' Requirements false && condor_release -constraint 'Owner == "alice" &&
      DAGNodeName == "B"'
  - run: condor_hold -constraint 'Owner == "alice" && DAGNodeName == "B"'
  - wait:
      run: grep 'hold script' trace
  - run: condor_qedit -constraint 'DAGNodeName == "B"' Requirements true
witness: {log: my.dag.dagman.log, matches: 'Job terminated\.', timeout: 60}
observe:
  - name: the outcome
    run: /opt/dag/outcome my.dag
  - name: what ran
    run: cat tries; sort -u trace
