title: Several DAG files run as one, each in its own folder
scheduler: htcondor
covers: [condor_submit_dag]
pool: {like: dagman}
steps:
  - run: >-
      mkdir one two && echo 'JOB A /opt/dag/note.sub' > one/my.dag && printf 'JOB A /opt/dag/note.sub\nVARS A status="1"\n' >
      two/my.dag
  - run: condor_submit_dag -usedagdir one/my.dag two/my.dag
witness:
  run: grep -r --include '*.dagman.log' 'Job terminated'
observe:
  - name: what ran where
    run: grep . one/trace two/trace
  - name: the files
    run: find * -type f | sort
  - name: the rescue file
    run: grep -rhv --include '*.rescue*' '^# Created'
