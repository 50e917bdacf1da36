title: A whole array is killed when the prolog of its last task fails
description: |
  A task that cannot be launched or requeued is killed by its job id. The last task has the id of the array, so every other
  task is killed with it.
scheduler: slurm
tags: [slurmd, lost-job]
references: ["https://support.schedmd.com/show_bug.cgi?id=17638"]
affected: [">=22.05.8,<23.02.6"]
unknown: [">20.11.4,<22.05.8"]
fixed_in: [23.02.6]
tested_on: {20.11.4: clean, 22.05.8: reproduced, 24.11.5: clean, 26.05.5: clean}
preconditions:
  - {says: nodes run a prolog, setting: Prolog}
releases: ["debian:bookworm"]
pool:
  single_node: true
  workers: 1
  clock: 5
  config:
    all: Prolog=/usr/local/bin/prolog
  files:
    all:
      /usr/local/bin/prolog: |
        #!/bin/sh
        test "$SLURM_JOB_ID" != "$(cat /tmp/array-id)"
steps:
  - run: sbatch --parsable --hold --no-requeue --array=1-2 --wrap 'sleep 600' > /tmp/array-id
  - run: scontrol release $(cat /tmp/array-id)
witness:
  - {log: slurmctld.log, matches: "_rpc_requeue: .*disabled", timeout: 20}
  - {run: "squeue -hr -t all -o '%K %T' | grep '^2 ' | grep -v RUNNING", timeout: 10}
checks:
  - {name: the first task runs on, run: "squeue -hr -t all -o '%K %T'", matches: ^1 RUNNING$, once: true}
settle: 1
failure: {kind: check, check: the first task runs on, message: '1 (CANCELLED|FAILED|COMPLETING)'}
