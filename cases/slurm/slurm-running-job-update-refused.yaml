title: The time limit of a running job with --ntasks-per-gpu cannot be changed
description: |
  Every update works out the number of tasks again, and multiplies the tasks per GPU by the nodes, not the GPUs.
  The update then looks like a change of its size, and is refused because the job is no longer pending.
scheduler: slurm
tags: [slurmctld, wrong-result]
references: ["https://support.schedmd.com/show_bug.cgi?id=22720"]
affected: [">=23.02,<25.05.3"]
requires: [">=20.11"]
fixed_in: [25.05.3, 25.11.0]
tested_on: {20.11.4: clean, 22.05.8: clean, 24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: nodes have GPUs, setting: GresTypes, matches: gpu}
only_when: a running job with --ntasks-per-gpu is updated
pool:
  single_node: true
  workers: 1
  clock: 3
  gpus: 2
steps:
  - submit: sleep.sbatch.j2
    vars: {options: [--nodes=1, --gpus=2, --ntasks-per-gpu=2, --time=10]}
  - wait: {run: squeue -h -t running | grep ., timeout: 15}
  - {run: scontrol update JobId=$(squeue -h -o %i) TimeLimit=20 > /tmp/answer 2>&1, user: root, may_fail: true}
witness:
  - {log: slurmctld.log, matches: '_slurm_rpc_update_job: .*JobId=', timeout: 5}
checks:
  - {name: the limit is raised, run: cat /tmp/answer; squeue -h -o %l, matches: "^20:00$", once: true}
settle: 1
failure: {kind: check, check: the limit is raised, message: no longer pending}
