title: slurmstepd crashes on the second node of a GPU job whose prolog runs inside the job
description: |
  The step daemon knows only its own node's GPUs, but looks them up by the node's position in the whole job.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=23886"]
affected: [">=24.05,<25.11"]
requires: ">=24.05"
fixed_in: [25.11.0]
tested_on: {24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: prologs run inside the job, setting: PrologFlags, matches: "(?i)RunInJob"}
  - {says: nodes have GPUs, setting: GresTypes, matches: gpu}
pool:
  workers: 2
  gpus: 1
  config:
    all: |
      PrologFlags=RunInJob
      Prolog=/etc/slurm/prolog
  files:
    all:
      /etc/slurm/prolog: |
        #!/bin/sh
        echo "job $SLURM_JOB_ID" > /tmp/prolog
steps:
  - submit: sleep.sbatch.j2
    vars: {options: [--nodes=2, --gres=gpu:1]}
witness:
  - {run: grep 'job 1' /tmp/prolog, node: n2, timeout: 15}
settle: 1
failure: {daemon: slurmstepd, signal: 11, frames: [gres_common_prep_set_env, gres_g_prep_set_env]}
