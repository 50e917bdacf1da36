title: A job with --ntasks-per-gpu and --cpus-per-task waits for ever on an idle node
description: |
  The number of tasks is derived from the GPUs, but the job's least number of CPUs is not raised to match. The job is accepted
  with one CPU for each task, and is never given a node.
scheduler: slurm
tags: [slurmctld, stuck-job]
references: ["https://support.schedmd.com/show_bug.cgi?id=17913"]
affected: [">=24.11.5,<25.05.1"]
unknown: [">22.05.8,<24.11.5"]
requires: [">=20.11"]
fixed_in: [25.05.1, 25.11.0]
tested_on: {20.11.4: clean, 22.05.8: clean, 24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: nodes have GPUs, setting: GresTypes, matches: gpu}
only_when: a job has both --ntasks-per-gpu and --cpus-per-task
pool:
  single_node: true
  workers: 1
  clock: 5
  gpus: 2
steps:
  - submit: sleep.sbatch.j2
    vars: {options: ["--gres=gpu:2", --ntasks-per-gpu=1, --cpus-per-task=2]}
witness:
  - {run: "squeue -h -o '%T %r' | grep -E 'RUNNING|Resources'", timeout: 10}
checks:
  - {name: the job runs, run: "squeue -h -o '%T %r %C'", matches: ^RUNNING, timeout: 10}
settle: 1
failure: {kind: check, check: the job runs, message: PENDING Resources 2}
