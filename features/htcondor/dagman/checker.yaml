title: condor_dag_checker counts a DAG's parts and finds its mistakes
scheduler: htcondor
covers: [condor_dag_checker]
steps:
  - run: >-
      printf 'JOB A a.sub\nJOB B a.sub\nPARENT A CHILD B\nSCRIPT PRE A nosuch\n' > good.dag && printf 'executable =
      /bin/true\nqueue\n' > a.sub
  - run: >-
      printf 'JOB A a.sub\nRETRY A x\nPARENT A CHILD Z\n' > bad.dag && printf 'JOB A a.sub\nJOB B a.sub\nPARENT A CHILD
      B\nPARENT B CHILD A\n' > cycle.dag
  - run: condor_dag_checker good.dag
witness:
  run: condor_submit_dag -f -no_submit good.dag
observe:
  - name: check
    each: [
      -statistics good.dag, -json good.dag, -CheckExternalFiles good.dag, bad.dag, -json bad.dag, cycle.dag, good.dag bad.dag,
      nosuch.dag,
    ]
    run: condor_dag_checker $VALUE
