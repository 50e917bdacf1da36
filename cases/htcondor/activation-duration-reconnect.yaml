title: A job that runs across a restart of the schedd is recorded as having run for decades
description: |
  The shadow that reconnects does not know when the job was activated, and takes that time to be zero. The durations in
  the job's history are then counted from 1970.
scheduler: htcondor
tags: [shadow, wrong-accounting]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-3592]
affected: [">=23.9.6,<24.0.19", ">=24.1,<24.12.19", ">=25,<25.0.9", ">=25.1,<25.8.2"]
unknown: ["<23.9.6"]
fixed_in: [24.0.19, 24.12.19, 25.0.9, 25.8.2]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  clock: 4
  workers: 1
  files:
    submit:
      /home/alice/job.sh: |
        #!/bin/sh
        until test -e /tmp/finish; do sleep 1; done
steps:
  - submit: job.sub.j2
    vars: {executable: job.sh, transfer: true}
  - wait: {run: "condor_q 1.0 -af JobCurrentStartExecutingDate | grep '^[0-9]'"}
  - restart: schedd
    fast: true
  - wait: {log: job.log, matches: Job reconnected}
  - {run: touch /tmp/finish, node: worker}
witness:
  - {run: "condor_history 1.0 -af ActivationExecutionDuration | grep '^[0-9]'", timeout: 20}
checks:
  - name: the job ran for minutes at most
    run: condor_history 1.0 -af ActivationExecutionDuration
    matches: '^\d{1,3}$'
    once: true
settle: 1
failure: {kind: check, check: the job ran for minutes at most, message: '\d{10}'}
