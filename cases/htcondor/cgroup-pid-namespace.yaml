title: No job starts if jobs have both a PID namespace and a cgroup
description: |
  The new process moves itself into the cgroup by the pid that the starter knows it by. In its own namespace there is no
  such pid, so the starter ends in an exception and the job goes back to the queue.
scheduler: htcondor
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-2590]
affected: [">=23.9.6,<23.10.1"]
unknown: ["<23.0.16", ">=23.1,<23.9.6"]
fixed_in: [23.0.16, 23.10.1]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
preconditions:
  - {says: jobs have their own PID namespace, setting: USE_PID_NAMESPACES, matches: "(?i)^true$"}
pool:
  workers: 1
  vm: worker
  config:
    worker: |
      USE_PID_NAMESPACES = true
      STARTER_DEBUG = D_FULLDEBUG
steps:
  - submit: job.sub.j2
    vars: {arguments: 0}
  - wait: {log: job.log, matches: Job terminated|Job was held|Job was evicted|Shadow exception, timeout: 30}
witness:
  - {log: StarterLog.slot1_1, matches: "PID namespace option: true", timeout: 5}
  - {log: StarterLog.slot1_1, matches: "(Error writing|Successfully moved) procid", timeout: 5}
  - {log: job.log, matches: Normal termination|failed to register the job, timeout: 5}
settle: 1
failure:
  daemon: starter
  kind: exception
  message: Create_Process failed to register the job with the ProcD
