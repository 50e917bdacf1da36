title: Tools refuse a file that lacks something, or names what does not exist
scheduler: htcondor
covers: [condor_config_val, condor_transform_ads, condor_submit_dag]
pool: {single_node: true}
sharing: none
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      hold = true
      queue
  - run: echo 'A = 1' > ad
witness:
  run: condor_q alice -af JobStatus | grep -x 5
observe:
  - name: a choice beyond the list
    run: printf 'L = a, b\nA = $CHOICE(5,L)\n' > config && condor_config_val -root-config config A
  - name: an unknown rule
    run: echo 'NOSUCH New 1' > rules && condor_transform_ads -rules rules ad
  - name: a DAG's ENV without words
    run: printf 'JOB A job.sub\nENV\n' > my.dag && condor_submit_dag -no_submit my.dag
  - name: a wrong submission in Python
    each: ['h.Schedd().submit(job, itemdata=iter([]))', 'h.Schedd().submit(job, count=-1)', h.Schedd().submit(dict(job))]
    run: |
      python3 -c "import htcondor2 as h; job = h.Submit({'executable': '/bin/true', 'hold': 'true'}); $VALUE" 2>&1 | tail -1
      exit ${PIPESTATUS[0]}
