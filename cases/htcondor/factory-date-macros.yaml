title: A job factory finds the macros for the date of submission empty
description: |
  With late materialization it is the schedd that evaluates functions such as $SUBSTR(), and it never fills in YEAR,
  MONTH, DAY or SUBMIT_TIME. The same gap makes it abort on $INT(YEAR), with the message of factory-bad-int.
scheduler: htcondor
tags: [schedd, wrong-result]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-3800]
affected: [">=23.9.6,<24.0.22", ">=24.1,<24.12.22", ">=25,<25.0.12", ">=25.1,<25.12.2"]
unknown: ["<23.9.6"]
fixed_in: [24.0.22, 24.12.22, 25.0.12, 25.12.2]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  workers: 0
steps:
  - submit: job.sub.j2
    vars: {arguments: "$(Process):$SUBSTR(YEAR,2)", extra: {max_materialize: 2}, queue: 2}
witness:
  - {run: "condor_q 1.1 -af Args | grep ^1:", timeout: 20}
checks:
  - {name: the job has the year, run: condor_q 1.1 -af Args, matches: '^1:\d\d$', once: true}
settle: 1
failure: {kind: check, check: the job has the year}
