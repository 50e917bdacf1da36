title: The schedd aborts on a corrupt heap after a parallel job's $$() does not expand
description: |
  The job of parallel-bad-expansion, under the default allocator. The report shows malloc aborting under
  SelfMonitorData::CollectData. Those frames never appeared in the lab, so that it has this cause is an inference.
  Where a corrupt heap is noticed is chance: the signature is any abort in the allocator after the hold. The use after
  free is still there in 25.14.1, where --memcheck shows it, so later versions are unknown, not fixed.
scheduler: htcondor
references:
  - "htcondor-users list, April 2025: six schedd crashes with parallel jobs on 24.0.7"
affected: [">=23.9.6,<=24.0.7"]
unknown: ["<23.9.6", ">24.0.7"]
tested_on: {23.9.6: reproduced, 24.0.7: reproduced, 25.14.1: clean}
trials: 6
preconditions:
  - {says: execution points take parallel jobs, setting: DedicatedScheduler}
pool:
  single_node: true
  clock: 5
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
    vars: {nodes: 1, cpus: 2, queue: 2, arguments: "$$([ 2^Item ])"}
witness:
  - {log: SchedLog, matches: 'Putting job 1\.0 on hold - cannot expand'}
settle: 10
failure:
  - daemon: schedd
    signal: 6
    frames: [abort, malloc|calloc|realloc|free]
    after: on hold - cannot expand
  - kind: memory
    daemon: schedd
    frames: [aboutToSpawnJobHandlerDone]
