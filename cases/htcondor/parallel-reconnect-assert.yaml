title: The schedd aborts when it reconnects a parallel job that has lost one machine
description: |
  After a restart the schedd finds only some of a three-node job's machines. It keeps the ones that it found, and
  60 s later tries to record them a second time. The assertion's text changed after 24.0; the bug did not.
scheduler: htcondor
references:
  - "htcondor-users list, April 2025: six schedd crashes with parallel jobs on 24.0.7"
affected: [">=23.9.6"]
unknown: ["<23.9.6"]
tested_on: {23.9.6: reproduced, 24.0.7: reproduced, 25.14.1: reproduced}
preconditions:
  - {says: execution points take parallel jobs, setting: DedicatedScheduler}
pool:
  clock: 10
  config:
    submit: |
      SCHEDD_DEBUG = D_FULLDEBUG
    worker: |
      # Static slots: on partitionable ones a parallel job often sits idle for a minute.
      SLOT_TYPE_1 = cpus=2
      SLOT_TYPE_1_PARTITIONABLE = false
      NUM_SLOTS_TYPE_1 = 2
steps:
  - submit: job.sub.j2
    vars: {nodes: 3, cpus: 2}
  - wait: {log: job.log, matches: Node \d executing on host, count: 3}
  - run: condor_q 1.0 -af RemoteHosts | sed 's/.*@//' | grep . > /tmp/machine
  - stop: schedd
    fast: true
  - run: condor_off -fast -startd -constraint "Machine == \"$(cat /tmp/machine)\""
    user: root
  - wait: {run: 'ads=$(condor_status -af Machine) && ! grep -x -f /tmp/machine <<< "$ads"'}
  - start: schedd
witness:
  - {log: SchedLog, matches: "couldn't find machine"}
# The witness comes a fixed 60 s before the retry that aborts.
settle: 75
failure:
  - {daemon: schedd, kind: exception, message: 'Assertion ERROR on \(all_matches->insert\(host, ?mrec\) ?== ?0\)'}
  - {daemon: schedd, kind: exception, message: 'Assertion ERROR on \(success1\)'}
