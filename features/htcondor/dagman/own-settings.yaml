title: A DAG has its own config, environment and job attributes
scheduler: htcondor
covers: [DAG CONFIG, DAG ENV, DAG SET_JOB_ATTR, condor_submit_dag, condor_history]
pool: {like: dagman}
steps:
  - run: |
      cat > dag.config <<'END'
      DAGMAN_ALWAYS_RUN_POST = true
      DAGMAN_DEFAULT_NODE_LOG = @(DAG_DIR)/@(OWNER)-events
      DAGMAN_NODE_RECORD_INFO = Retry
      DAGMAN_USE_DIRECT_SUBMIT = false
      END
      cat > show <<'END'
      #!/bin/sh
      env | grep ^MY_ | sort > environment
      exit 1
      END
      chmod +x show
      cat > my.dag <<'END'
      CONFIG dag.config
      ENV GET MY_TAKEN MY_UNSET
      ENV SET MY_ONE=1;MY_TWO=two words
      SET_JOB_ATTR Colour = "red"
      JOB A /opt/dag/note.sub
      JOB B /opt/dag/note.sub
      SCRIPT PRE B show
      SCRIPT POST B /opt/dag/note 0 post $RETURN $PRE_SCRIPT_RETURN
      END
  - run: MY_TAKEN=yes MY_LEFT=no MY_FLAG=yes condor_submit_dag -include_env MY_FLAG -insert_env MY_THREE=3 my.dag
witness: {log: my.dag.dagman.log, matches: 'Job terminated\.', timeout: 60}
observe:
  - name: the outcome
    run: /opt/dag/outcome my.dag
  - name: the environment
    run: cat environment
  - name: what ran
    run: sort trace; ls *events
  - name: the jobs
    run: condor_history alice -af:l DAGNodeName Colour DAGManNodeRetry
    sort: true
