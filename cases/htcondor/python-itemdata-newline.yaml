title: htcondor2 submits an extra job for an itemdata value that has a line break
description: |
  Schedd.submit() writes each dictionary as one line of a queue statement, and does not look for line breaks in its values.
  What follows one becomes an item of its own. Fixed releases raise ValueError.
scheduler: htcondor
tags: [python, wrong-result]
references:
  - https://opensciencegrid.atlassian.net/browse/HTCONDOR-2616
  - https://github.com/htcondor/htcondor/commit/eb2a1c6601
affected: [">=23.9.6,<24.0.1"]
unknown: ["<23.9.6"]
fixed_in: [24.0.1]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  workers: 0
  files:
    submit:
      /home/alice/submit.py: |
        import htcondor2

        job = htcondor2.Submit({"executable": "/bin/echo", "arguments": "$(text)"})
        try:
            result = htcondor2.Schedd().submit(job, itemdata=iter([{"text": "one\ntwo"}]))
            print("submitted", result.num_procs())
        except ValueError as error:
            print("refused:", error)
steps:
  - run: python3 submit.py > submit.log
witness:
  - {log: submit.log, matches: '^submitted \d|^refused: .*newline', timeout: 5}
checks:
  - {name: one item gives at most one job, run: condor_q -af Args | wc -l, matches: '^[01]$', once: true}
settle: 1
failure: {kind: check, check: one item gives at most one job}
