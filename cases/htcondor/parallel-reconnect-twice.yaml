title: The schedd dies when it reconnects a job twice after a restart
description: |
  With a two-process parallel cluster running ahead of a vanilla job, a restarted schedd queues the vanilla job for
  reconnection twice, and dies on the second turn. Marking the parallel cluster as stopped uses the iterator of the walk over the
  queue that is under way, and so starts that walk again. 25.13.2 goes through the cluster's own jobs instead. That this fixes it is
  an inference: on 25.14.1 the bug of parallel-stranded-by-restart keeps the schedd out of that code.
scheduler: htcondor
references:
  - "htcondor-users list, April 2025: six schedd crashes with parallel jobs on 24.0.7"
  - "https://github.com/htcondor/htcondor/commit/f9d176203d (HTCONDOR-3624, which replaced the inner walk)"
affected: [">=23.9.6,<=24.0.7"]
unknown: ["<23.9.6", ">24.0.7,<25.13.2"]
tested_on: {23.9.6: reproduced, 24.0.7: reproduced, 25.14.1: clean}
preconditions:
  - {says: execution points take parallel jobs, setting: DedicatedScheduler}
pool:
  single_node: true
  clock: 4
  config:
    submit: |
      SCHEDD_DEBUG = D_FULLDEBUG
    worker: |
      # Static slots: on partitionable ones a parallel job often sits idle for a minute.
      SLOT_TYPE_1 = cpus=2
      SLOT_TYPE_1_PARTITIONABLE = false
      NUM_SLOTS_TYPE_1 = 4
      NUM_CPUS = 8
steps:
  # The schedd first renews its job leases 10 s after it starts. That must be over, and nothing logs it.
  - sleep: 11
  - submit: job.sub.j2
    vars: {nodes: 1, cpus: 2, queue: 2}
  - wait: {log: job.log, matches: Node \d executing on host, count: 2}
  - submit: job.sub.j2
    vars: {cpus: 2}
  - wait: {log: job.log, matches: '\(002\.000\.000\).*Job executing on host'}
  - restart: schedd
    fast: true
witness:
  - {log: SchedLog, matches: 'Marked job 1\.1 as IDLE'}
  - {log: SchedLog, matches: 'Job 2\.0 might still be alive'}
failure:
  daemon: schedd
  signal: 11
  frames: ["Scheduler::makeReconnectRecords"]
