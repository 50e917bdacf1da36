title: condor_q segfaults when -batch comes before -af
description: |
  The code that sums up batches writes to the columns of its own table, which the user's format has replaced. Fixed releases
  refuse the two options together.
scheduler: htcondor
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-3833]
affected: [">=23.9.6,<25.0.14", ">=25.1,<25.14.0"]
unknown: ["<23.9.6"]
fixed_in: [25.0.14, 25.14.0]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  workers: 0
steps:
  - submit: job.sub.j2
    vars: {queue: 2}
  - run: condor_q -batch -af ClusterId > query.log 2>&1; echo "status $?" >> query.log
witness:
  - {log: query.log, matches: '-batch conflicts with|^status 139$', timeout: 5}
settle: 1
failure: {kind: tool, program: condor_q, signal: 11, frames: [classad::Value::SetIntegerValue, main]}
