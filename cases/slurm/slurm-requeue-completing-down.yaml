title: slurmctld dies after a job is requeued while it is completing and one of its nodes is down
description: |
  The requeue puts nodes that have finished their epilog back among those that are awaited, without counting them. When
  the controller asks them again, a down one brings the count to zero, which frees the set that it is walking.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=23768"]
affected: [">=23.02,<25.11.8", ">=26.05,<26.05.4"]
unknown: [">=25.11.8,<26.05", "==26.05.4"]
requires: ">=23.02"
fixed_in: [26.05.5]
tested_on: {24.11.5: reproduced, 26.05.5: clean}
pool:
  workers: 2
  clock: 5
  config:
    all: |
      Epilog=/etc/slurm/epilog
      KillWait=1
      MessageTimeout=5
      MinJobAge=2
      # Or the next ping would bring the node back.
      ReturnToService=0
  files:
    all:
      /etc/slurm/epilog: |
        #!/bin/sh
        [ "$SLURMD_NODENAME" = n1 ] || /bin/sleep 600
steps:
  - run: sbatch --nodes=2 --wrap true
  - wait: {run: "squeue -ht COMPLETING -o %N | grep -x n2", timeout: 20}
  - {run: scontrol update NodeName=n1 State=DOWN Reason=repair && scontrol requeue 1, user: root}
witness:
  - {run: scontrol show job 1 | grep Restarts=1, timeout: 10}
  - {log: slurmctld.log, matches: Resending TERMINATE_JOB request JobId=1, timeout: 20}
  - {run: sinfo -h -n n1 -o %T | grep ^down, timeout: 5}
settle: 1
failure: {daemon: slurmctld, signal: 11, frames: [re_kill_job]}
