title: slurmctld dies when it plans a job on a node whose GPU was once bound to part of a socket
description: |
  The node's registration is refused half way, and leaves a GPU record with no set of devices. Correcting gres.conf on the
  node does not repair the record, and estimating a job's start then copies it.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=22844"]
affected: [">=24.11,<25.05.3"]
requires: ">=24.11"
fixed_in: [25.05.3]
tested_on: {24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: nodes have GPUs, setting: GresTypes, matches: gpu}
pool:
  single_node: true
  workers: 1
  gpus: 1
steps:
  - submit: sleep.sbatch.j2
    vars: {options: [--exclusive, --time=10]}
  - wait: {run: squeue -ht RUNNING | grep ., timeout: 15}
  - {run: echo Name=gpu File=/dev/gpu0 Cores=0 > /etc/slurm/gres.conf, node: worker, user: root}
  - {run: scontrol reconfigure, user: root}
  - wait: {log: slurmctld.log, matches: match socket boundaries, timeout: 15}
  - {run: echo Name=gpu File=/dev/gpu0 Cores=0-3 > /etc/slurm/gres.conf, node: worker, user: root}
  - {restart: slurmd}
  - wait: {run: scontrol update NodeName=ALL State=RESUME, user: root, timeout: 15}
  - wait: {run: sinfo -ho %T | grep -x allocated, timeout: 15}
  - {run: sbatch --test-only --wrap true > answer.log 2>&1, may_fail: true}
witness:
  - {log: answer.log, matches: to start at, timeout: 5}
settle: 1
failure:
  - {daemon: slurmctld, signal: 11, frames: ["bit_copy|slurm_bit_copy", gres_node_state_list_dup]}
  # The controller that is started next dies as it gives the running job its GPUs again.
  - {daemon: slurmctld, signal: 11, frames: ["bit_size|slurm_bit_size", gres_stepmgr_job_alloc_whole_node, read_slurm_conf]}
