title: Scripts and variables are declared, and wrong ones are refused
scheduler: htcondor
covers: [DAG SCRIPT, DAG VARS, condor_dagman]
pool: {like: dagman}
witness:
  run: /opt/dag/parse '' | grep 'Nodes = 2'
observe:
  - name: SCRIPT
    each: [
      pre A x, HOLD ALL_NODES x y, DEFER 4 10 DEBUG out ALL POST A x, DEBUG out STDOUT DEFER 4 10 PRE A x, DEFER 4 PRE A x,
      DEFER 4 -1 PRE A x, DEBUG out NOSUCH PRE A x, PRE A, DURING A x, 'PRE A x\nSCRIPT PRE A y',
    ]
    run: /opt/dag/parse "SCRIPT $VALUE"
  - name: VARS
    each: [
      'A x = "1" y=""', 'A APPEND My.X="1" +Y="2"', A x=1, 'A x="open', A x, 'A queue="1"', 'A queued="1"', 'A x-y="1"',
      'A x="1" x="2"', 'A x="1"y="2"', "A x='1'",
    ]
    run: /opt/dag/parse "VARS $VALUE"
