title: A job that passes a custom memory limit is run again and again instead of being held
description: |
  The starter holds a job after an OOM kill only if it had used nine tenths of the slot's memory. If the site's limit is
  lower than that, the starter concludes that the machine was out of memory, and the job goes back to the queue.
scheduler: htcondor
tags: [starter, stuck-job]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-2686]
affected: [">=23.9.6,<23.10.19", ">=24,<24.0.2", ">=24.1,<24.2.1"]
unknown: ["<23.0.19", ">=23.1,<23.9.6"]
fixed_in: [23.0.19, 23.10.19, 24.0.2, 24.2.1]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
preconditions:
  - {says: the site computes the memory limit, setting: CGROUP_MEMORY_LIMIT_POLICY, matches: custom}
pool:
  workers: 1
  vm: worker
  config:
    worker: |
      CGROUP_MEMORY_LIMIT_POLICY = custom
      CGROUP_HARD_MEMORY_LIMIT_EXPR = TARGET.RequestMemory
steps:
  # The slot's memory is rounded up to 128 MB.
  - submit: job.sub.j2
    vars: {executable: /bin/dd, arguments: if=/dev/zero of=/dev/null bs=100M count=1, extra: {request_memory: 48}}
  - wait: {log: job.log, matches: Job terminated|Job was held|out of memory, timeout: 30}
witness:
  - {log: syslog, matches: 'Memory cgroup out of memory: Killed process \d+ \(dd\)', timeout: 5}
checks:
  - {name: the job is held for its memory, run: cat job.log, matches: gone over cgroup memory limit, once: true}
settle: 1
failure: {kind: check, check: the job is held for its memory}
