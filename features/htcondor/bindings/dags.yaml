title: Python writes a DAG and submits it
scheduler: htcondor
covers: [condor_history]
pool: {like: dagman}
steps:
  - run: |
      cat > run.py <<'END'
      import pathlib
      try:
          import htcondor2.dags as dags, htcondor2 as htcondor
      except ImportError:
          import htcondor.dags as dags, htcondor
      job = htcondor.Submit({"universe": "scheduler", "executable": "/opt/dag/note", "arguments": "0 $(word)"})
      dag = dags.DAG()
      first = dag.layer(name="first", submit_description=job, vars=[{"word": "one"}], retries=2)
      first.child_layer(name="second", submit_description=job, vars=[{"word": "two"}, {"word": "two"}], priority=3)
      dags.write_dag(dag, pathlib.Path.cwd(), "my.dag")
      END
  - run: python3 run.py
  - run: >-
      python3 -c 'import htcondor2 as h; h.Schedd().submit(h.Submit.from_dag("my.dag", {"maxjobs": 5, "batch-name":
      "written"}))'
witness: {log: my.dag.dagman.log, matches: 'Job terminated\.', timeout: 60}
observe:
  - name: the DAG
    run: cat my.dag first.sub
  - name: the outcome
    run: /opt/dag/outcome my.dag; cat trace
  - name: the options
    run: condor_history alice -constraint 'DAGNodeName =?= undefined' -af:ln JobBatchName DAGMan_MaxJobs
