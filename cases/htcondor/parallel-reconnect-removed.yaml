title: The schedd dies when a parallel job is removed while it waits to reconnect
description: |
  The schedd comes back to find a parallel job's machine gone, and tries again after a fixed 60 s. If the job is
  removed meanwhile, the retry reads the host list of a job that no longer exists. The commit that fixes
  parallel-nonexistent fixes this too, by a separate change in another function.
scheduler: htcondor
references:
  - "htcondor-users list, April 2025: six schedd crashes with parallel jobs on 24.0.7"
  - https://opensciencegrid.atlassian.net/browse/HTCONDOR-3049
affected: [">=23.9.6,<23.10.25", ">=24,<24.0.8", ">=24.1,<24.8.1"]
unknown: ["<23.0.25", ">=23.1,<23.9.6"]
fixed_in: [23.0.25, 23.10.25, 24.0.8, 24.8.1]
tested_on: {23.9.6: reproduced, 24.0.7: reproduced, 25.14.1: clean}
preconditions:
  - {says: execution points take parallel jobs, setting: DedicatedScheduler}
pool:
  single_node: true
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
    vars: {nodes: 1, cpus: 2}
  - wait: {log: job.log, matches: executing on host}
  - run: condor_q 1.0 -af RemoteHosts | sed 's/.*@//' | grep . > /tmp/machine
  - stop: schedd
    fast: true
  - run: condor_off -fast -startd -constraint "Machine == \"$(cat /tmp/machine)\""
    user: root
  - wait: {run: 'ads=$(condor_status -af Machine) && ! grep -x -f /tmp/machine <<< "$ads"'}
  - start: schedd
  - wait: {log: SchedLog, matches: "couldn't find machine"}
  - run: condor_rm 1
witness:
  - {log: SchedLog, matches: 'Job 1\.0 missing from queue\?', timeout: 120}
failure:
  daemon: schedd
  signal: 11
  frames: ["DedicatedScheduler::checkReconnectQueue"]
