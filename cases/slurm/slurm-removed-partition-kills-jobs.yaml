title: Taking a partition out of slurm.conf kills jobs that could run in another
description: |
  When slurmctld reads its config, one unknown name makes a job's whole list of partitions invalid. A job that is waiting
  for any of several partitions is then ended with NODE_FAIL, although the others are still there.
scheduler: slurm
tags: [slurmctld, lost-job]
references: ["https://support.schedmd.com/show_bug.cgi?id=22929"]
affected: [">=20.11.4,<25.11"]
unknown: ["<20.11.4"]
fixed_in: [25.11.0]
tested_on: {20.11.4: reproduced, 22.05.8: reproduced, 24.11.5: reproduced, 26.05.5: clean}
pool:
  single_node: true
  workers: 1
  config:
    all: PartitionName=retired Nodes=ALL
steps:
  - run: sbatch --parsable --hold --partition=debug,retired --wrap true > id
  - wait: {run: "squeue -h -o '%T %P' | grep 'PENDING .*retired'", timeout: 5}
  - run: sed -i /^PartitionName=retired/d /etc/slurm/slurm.conf && scontrol reconfigure
    user: root
witness:
  - {run: "sinfo -ho %R | xargs | grep -x debug", timeout: 15}
checks:
  - {name: the job still waits, run: squeue -h -t all -j $(cat id) -o %T, matches: ^PENDING$, once: true}
settle: 1
failure: {kind: check, check: the job still waits, message: NODE_FAIL}
