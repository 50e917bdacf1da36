title: The schedd dies in a fast shutdown while a cron script is running
description: |
  A fast shutdown kills the schedd's cron scripts but keeps their records. Those are destroyed only at exit, and then call
  on DaemonCore, which is already gone.
scheduler: htcondor
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-2815]
affected: [">=23.9.6,<24.0.4", ">=24.1,<24.4.0"]
unknown: ["<23.9.6"]
fixed_in: [24.0.4, 24.4.0]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
preconditions:
  - {says: the schedd runs a cron script, setting: SCHEDD_CRON_JOBLIST}
pool:
  single_node: true
  workers: 0
  files:
    submit:
      /usr/local/bin/slow-probe: |
        #!/bin/sh
        exec sleep 777
  config:
    submit: |
      SCHEDD_CRON_JOBLIST = probe
      SCHEDD_CRON_PROBE_EXECUTABLE = /usr/local/bin/slow-probe
      SCHEDD_CRON_PROBE_PERIOD = 1h
steps:
  - wait: {run: "pgrep -f 'sleep 77[7]$'", timeout: 20}
  - stop: schedd
    fast: true
witness:
  - {log: SchedLog, matches: All shadows have been killed, timeout: 15}
settle: 1
failure:
  daemon: schedd
  signal: 11
  frames: ["DaemonCore::Send_Signal", "CronJob::KillJob", "Scheduler::~Scheduler"]
