title: A parallel job that is idle across a restart of the schedd never starts
description: |
  The schedd keeps a flag for parallel jobs, and does not set it on those that it reads from its queue at the start. The
  dedicated scheduler never sees them again. Only removing and submitting such a job helps.
scheduler: htcondor
tags: [schedd, stuck-job]
references:
  - "Came in with https://github.com/htcondor/htcondor/commit/f9d176203d (HTCONDOR-3624); no ticket of its own is known"
affected: [">=25.13.2,<=25.14.1"]
unknown: [">25.14.1"]
tested_on: {23.9.6: clean, 25.14.1: reproduced}
releases: [debian:sid]
preconditions:
  - {says: execution points take parallel jobs, setting: DedicatedScheduler}
pool:
  single_node: true
  clock: 3
  config:
    worker: |
      # Static slots: on partitionable ones a parallel job often sits idle for a minute.
      SLOT_TYPE_1 = cpus=2
      SLOT_TYPE_1_PARTITIONABLE = false
      NUM_SLOTS_TYPE_1 = 2
steps:
  - stop: negotiator
    fast: true
  - submit: job.sub.j2
    vars: {nodes: 2}
  - restart: schedd
    fast: true
  - run: condor_q 1.0 -af JobStatus > after-restart.log
  - start: negotiator
witness:
  - {log: after-restart.log, matches: ^1$}
invariants: all
failure: {kind: check, check: no-stranded-job, message: parallel job}
