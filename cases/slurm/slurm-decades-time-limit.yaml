title: slurmctld hangs when a job would have to wait for one with a time limit of 65 years
description: |
  To estimate a start time, the controller doubles a window until it reaches the end of the next running job. Beyond
  about 64 years the window overflows to zero, and the loop goes on for ever with the controller's locks held.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=23955"]
affected: [">=20.11.4,<25.05.6", "==25.11.0"]
unknown: ["<20.11.4"]
fixed_in: [25.05.6, 25.11.1]
tested_on: {20.11.4: reproduced, 22.05.8: reproduced, 24.11.5: reproduced, 26.05.5: clean}
pool:
  single_node: true
  workers: 1
  clock: 10
steps:
  - submit: sleep.sbatch.j2
    vars: {seconds: 6000, options: [--time=100, --mem=100]}
  - submit: sleep.sbatch.j2
    vars: {seconds: 6000, options: [--time=24000-0, --mem=100]}
  - wait: {run: "test $(squeue -ht RUNNING | wc -l) = 2", timeout: 15}
  - {run: sbatch --test-only --ntasks=4 --mem=100 --wrap true > answer.log 2>&1, may_fail: true}
witness:
  - {run: grep 'to start at' answer.log, timeout: 1}
settle: 1
failure: {daemon: slurmctld, kind: hang}
