title: A job whose PrologSlurmctld has failed once is requeued for ever
description: |
  The job keeps its mark of a failed prolog when it is requeued. Each later attempt is taken for a failure too, although the
  prolog succeeds.
scheduler: slurm
tags: [slurmctld, stuck-job]
references: ["https://support.schedmd.com/show_bug.cgi?id=11574"]
affected: [">=20.11.4,<20.11.8"]
unknown: ["<20.11.4"]
fixed_in: [20.11.8]
tested_on: {20.11.4: reproduced, 22.05.8: clean, 24.11.5: clean, 26.05.5: clean}
preconditions:
  - {says: the controller runs a prolog, setting: PrologSlurmctld}
releases: ["debian:bullseye"]
pool:
  single_node: true
  workers: 1
  clock: 5
  config:
    all: |
      PrologSlurmctld=/usr/local/bin/fail-once
      SchedulerParameters=sched_interval=1
  files:
    all:
      /usr/local/bin/fail-once: |
        #!/bin/sh
        test -e /tmp/failed && echo >> /tmp/passed && exit 0
        echo > /tmp/failed
        exit 1
steps:
  - run: sbatch --wrap true
  - wait: {run: "scontrol show job | grep -Pz 'JobState=PENDING(?s).*Restarts=1'", timeout: 20}
  # This spares the two minutes that a requeued job has to wait.
  - run: job=$(squeue -ho %i) && scontrol update JobId=$job StartTime=now && scontrol release $job
    user: root
witness:
  - {run: test -e /tmp/passed, timeout: 20}
  - {run: "scontrol show job | grep -E 'JobState=COMPLETED|Restarts=2'", timeout: 20}
checks:
  - {name: the job runs once its prolog passes, run: squeue -h -t all -o %T, matches: COMPLETED, once: true}
settle: 1
failure: {kind: check, check: the job runs once its prolog passes}
