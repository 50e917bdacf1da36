title: A script is told about its node and the DAG
scheduler: htcondor
covers: [DAG SCRIPT]
pool: {like: dagman}
steps:
  - run: |
      cat > show <<'END'
      #!/bin/sh
      printf '%s = %s\n' "$@"
      echo 'on standard error' >&2
      exit 0
      END
      chmod +x show
  - submit: my.dag
    text: |
      JOB A /opt/dag/note.sub
      VARS A copies="2"
      RETRY A 2
      SCRIPT DEBUG pre STDOUT PRE A show Job $JOB Node $NODE Retry $RETRY Most $MAX_RETRIES Dag $DAGID Status $DAG_STATUS Odd x$JOB
      SCRIPT DEBUG post ALL POST A show Id $JOBID Cluster $CLUSTERID Return $RETURN Pre $PRE_SCRIPT_RETURN Jobs $JOB_COUNT \
          Codes $EXIT_CODES Counts $EXIT_CODE_COUNTS Success $SUCCESS Aborted $JOB_ABORT_COUNT Nodes $NODE_COUNT Done $DONE_COUNT \
          Failed $FAILED_COUNT Futile $FUTILE_COUNT Queued $QUEUED_COUNT
witness: {log: my.dag.dagman.log, matches: 'Job terminated\.', timeout: 60}
observe:
  - name: the outcome
    run: /opt/dag/outcome my.dag
  - name: the PRE script
    run: cat pre
  - name: the POST script
    run: cat post
