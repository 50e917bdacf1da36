title: Commands that take a number refuse a wrong one
scheduler: htcondor
covers: [DAG RETRY, DAG ABORT-DAG-ON, DAG PRIORITY, DAG PRE_SKIP, DAG MAXJOBS, DAG CATEGORY, condor_dagman]
pool: {like: dagman}
witness:
  run: /opt/dag/parse '' | grep 'Nodes = 2'
observe:
  - name: RETRY
    each: [A 0, ALL_NODES 2 unless-exit -1, A -1, A 2x, A, A 1 UNLESS-EXIT, A 1 extra]
    run: /opt/dag/parse "RETRY $VALUE"
  - name: ABORT-DAG-ON
    each: [A -9 RETURN 0, A 1 RETURN 256, A 1 RETURN, A x]
    run: /opt/dag/parse "ABORT-DAG-ON $VALUE"
  - name: PRIORITY
    each: [A -5, A 1.5, 'A 1\nPRIORITY A 2', A 99999999999]
    run: /opt/dag/parse "PRIORITY $VALUE"
  - name: PRE_SKIP
    each: [ALL_NODES 3, A 0, A 256]
    run: /opt/dag/parse "PRE_SKIP $VALUE"
  - name: throttles
    each: ['CATEGORY A c\nMAXJOBS c 0', MAXJOBS c -1, MAXJOBS c, MAXJOBS unused 1, CATEGORY A, 'CATEGORY A c\nCATEGORY A d']
    run: /opt/dag/parse "$VALUE"
