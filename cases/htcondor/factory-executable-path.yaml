title: A job factory puts the submit directory in front of each job's absolute executable
description: |
  condor_submit takes an executable that begins with a queue variable for a relative path, and makes it absolute before the
  variable has a value. The jobs then name files that do not exist.
scheduler: htcondor
tags: [condor_submit, wrong-result]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-3546]
affected: [">=23.9.6,<24.0.18", ">=24.1,<24.12.18", ">=25,<25.0.8", ">=25.1,<25.7.2"]
unknown: ["<23.9.6"]
fixed_in: [24.0.18, 24.12.18, 25.0.8, 25.7.2]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  workers: 0
steps:
  - submit: job.sub.j2
    vars: {executable: $(program), transfer: true, extra: {max_materialize: 5}, queue: "program in (/bin/true, /bin/false)"}
witness:
  - {run: condor_q 1.1 -af Cmd | grep /bin/false}
checks:
  - {name: the executable is the one given, run: condor_q 1.1 -af Cmd, matches: ^/bin/false$, once: true}
settle: 1
failure: {kind: check, check: the executable is the one given}
