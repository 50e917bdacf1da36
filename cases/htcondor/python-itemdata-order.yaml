title: htcondor2 swaps the values of itemdata whose keys come in another order
description: |
  Schedd.submit() takes the names of the variables from the first dictionary, and the values of every other by position. A job
  silently gets one variable's value in another.
scheduler: htcondor
tags: [python, wrong-result]
references:
  - https://opensciencegrid.atlassian.net/browse/HTCONDOR-3351
  - https://github.com/htcondor/htcondor/commit/77fb417ebb
affected: [">=23.9.6,<24.12.15", ">=25,<25.0.5", ">=25.1,<25.5.1"]
unknown: ["<23.9.6"]
fixed_in: [24.12.15, 25.0.5, 25.5.1]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  workers: 0
  files:
    submit:
      /home/alice/submit.py: |
        import htcondor2

        job = htcondor2.Submit({"executable": "/bin/cp", "arguments": "$(source) $(target)"})
        items = [{"source": "in0", "target": "out0"}, {"target": "out1", "source": "in1"}]
        htcondor2.Schedd().submit(job, itemdata=iter(items))
steps:
  - run: python3 submit.py
witness:
  - {run: "condor_q 1.1 -af Args | grep -Ex 'in1 out1|out1 in1'"}
checks:
  - {name: each value goes to its own variable, run: condor_q 1.1 -af Args, matches: ^in1 out1$, once: true}
settle: 1
failure: {kind: check, check: each value goes to its own variable}
