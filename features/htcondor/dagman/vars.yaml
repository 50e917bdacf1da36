title: VARS reach the submit file before or after its own lines
scheduler: htcondor
covers: [DAG VARS, condor_history]
pool: {like: dagman}
steps:
  - run: |
      cat > words.sub <<'END'
      universe = scheduler
      executable = /usr/bin/printf
      own = from_the_file
      if defined early
        seen = early_is_defined
      endif
      arguments = "'<%s>' $(own) $(seen) $(extra)"
      output = $(JOB).out
      queue
      END
  - submit: my.dag
    text: |
      JOB Plain words.sub
      JOB Before words.sub
      JOB After words.sub
      JOB Quoted words.sub
      VARS ALL_NODES extra="for_all"
      VARS Plain own="from_the_dag" My.Colour="\"red\"" +Count="1 + 2"
      VARS Before PREPEND own="from_the_dag" early="1"
      VARS After APPEND own="from_the_dag" early="1"
      VARS Quoted extra="'two  words' back\\slash \"\"quoted\"\" $(JOB)"
witness: {log: my.dag.dagman.log, matches: 'Job terminated\.', timeout: 60}
observe:
  - name: the outcome
    run: /opt/dag/outcome my.dag
  - name: the arguments
    run: grep . {Plain,Before,After,Quoted}.out
  - name: the attributes
    run: condor_history alice -constraint 'DAGNodeName == "Plain"' -af:lrn Colour Count
