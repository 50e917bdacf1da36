title: The schedd dies when a parallel job with a missing executable is removed
description: |
  Two clusters of parallel jobs wait, and the first is removed once it has been started. That leaves a zero in
  the dedicated scheduler's stale list of idle clusters, and the next pass looks up job 0.0. It takes an optimised
  libclassad to crash on the result: an unoptimised build logs the witness and survives.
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
  clock: 4
  config:
    submit: |
      SCHEDD_DEBUG = D_FULLDEBUG
    worker: |
      # Static slots: on partitionable ones a parallel job often sits idle for a minute.
      SLOT_TYPE_1 = cpus=2
      SLOT_TYPE_1_PARTITIONABLE = false
      NUM_SLOTS_TYPE_1 = 2
steps:
  - stop: negotiator
    fast: true
  - run: mkdir logs
  - repeat: 2
    steps:
      - submit: parallel-nonexistent.sub.j2
  - wait: {log: SchedLog, matches: 'Found 2 idle dedicated job\(s\)'}
  # The lab's short interval would rebuild the list, and hide the bug.
  - reconfigure: |
      SCHEDD_INTERVAL = 300
      SCHEDD_MIN_INTERVAL = 300
    node: submit
  - start: negotiator
  - wait: {log: SchedLog, matches: 'Started shadow for job 1\.0'}
  - run: condor_rm 1
witness:
  - {log: SchedLog, matches: 'Dedicated job: 0\.0'}
failure:
  daemon: schedd
  signal: 11
  frames: ["classad::ClassAd::LookupInScope", "DedicatedScheduler::computeSchedule"]
