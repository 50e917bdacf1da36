title: condor_submit_dag refuses wrong options and files
scheduler: htcondor
covers: [DAG CONFIG, DAG ENV, DAG SET_JOB_ATTR, condor_submit_dag]
steps:
  - run: echo 'JOB A a.sub' > my.dag && echo queue > queue.sub && touch one.config two.config
witness:
  run: condor_submit_dag -no_submit my.dag
observe:
  - name: files that are there already
    run: condor_submit_dag -no_submit my.dag
  - name: option
    each: [
      '', nosuch.dag, my.dag my.dag, -nosuch my.dag, my.dag -maxjobs, -maxjobs many my.dag, -maxidle -1 my.dag,
      -debug 99 my.dag, -config nosuch my.dag, -insert_sub_file nosuch my.dag, -insert_sub_file queue.sub my.dag,
      -append queue my.dag, -AlwaysRunPost -DontAlwaysRunPost my.dag, -AutoRescue 2 my.dag, -insert_env novalue my.dag,
    ]
    run: set -o pipefail; condor_submit_dag -f -no_submit $VALUE 2>&1 | sed -n '/^Usage/,$!p' | sed -n '/^-----/,$!p'
  - name: command
    each: [
      CONFIG, 'CONFIG one.config\nCONFIG one.config', 'CONFIG one.config\nCONFIG two.config', ENV PUT A=1, ENV GET, ENV SET A,
      SET_JOB_ATTR, SET_JOB_ATTR Colour,
    ]
    run: >-
      printf 'JOB A a.sub\n%b\n' "$VALUE" > odd.dag && condor_submit_dag -f -no_submit odd.dag | sed -n '/^-----/,$!p'; exit
      ${PIPESTATUS[0]}
