title: The schedd dies on a parallel job whose $$() does not expand
description: |
  Putting the cluster's first job on hold frees a shadow record that the second job then uses. The allocator is told
  to overwrite freed memory, which turns this use after free into a crash every time.
scheduler: htcondor
references:
  - "htcondor-users list, April 2025: six schedd crashes with parallel jobs on 24.0.7"
affected: [">=23.9.6"]
unknown: ["<23.9.6"]
tested_on: {23.9.6: reproduced, 24.0.7: reproduced, 25.14.1: reproduced}
preconditions:
  - {says: execution points take parallel jobs, setting: DedicatedScheduler}
pool:
  single_node: true
  clock: 5
  config:
    submit: |
      SCHEDD_DEBUG = D_FULLDEBUG
      SCHEDD_ENVIRONMENT = "GLIBC_TUNABLES=glibc.malloc.tcache_count=0 MALLOC_PERTURB_=165"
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
settle: 25
failure:
  daemon: schedd
  signal: 11
  frames: ["Scheduler::finishRecycleShadow", "Scheduler::StartJobHandler"]
