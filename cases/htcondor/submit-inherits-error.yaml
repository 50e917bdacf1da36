title: A submission is refused with the error of another user's earlier one
description: |
  The schedd keeps the errors of a transaction in one variable for all its clients, and does not clear it when it refuses
  a new cluster. The next submission, whoever makes it, fails at its commit.
scheduler: htcondor
tags: [schedd, lost-job]
references:
  - https://opensciencegrid.atlassian.net/browse/HTCONDOR-2917
  - "https://github.com/htcondor/htcondor/commit/170478cb3a (HTCONDOR-2850, the same change in 24.5.1)"
affected: [">=23.9.6,<23.10.24", ">=24,<24.0.7", ">=24.1,<24.5.1"]
unknown: ["<23.0.24", ">=23.1,<23.9.6"]
fixed_in: [23.0.24, 23.10.24, 24.0.7, 24.5.1]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  workers: 0
  users: [bob]
  files:
    submit:
      /tmp/plain.sub: |
        executable = /bin/true
        queue
steps:
  - {run: condor_submit /tmp/plain.sub, user: bob}
  - {run: condor_qusers -disable bob@batchlab, user: root}
  - run: condor_submit /tmp/plain.sub > refused.log 2>&1
    user: bob
    may_fail: true
witness:
  - {log: refused.log, matches: disabled, timeout: 5}
checks:
  - name: alice can submit
    run: condor_submit /tmp/plain.sub
    matches: 1 job\(s\) submitted
    once: true
settle: 1
failure: {kind: check, check: alice can submit, message: disabled}
