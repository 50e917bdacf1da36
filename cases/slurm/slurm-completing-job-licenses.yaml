title: A license in use counts as free after a restart that finds a job completing
description: |
  slurmctld counts the licenses of running and suspended jobs again when it starts, but not those of a job whose epilog is still
  running. That job gives them back all the same when it ends, so the count of licenses in use falls below the truth.
scheduler: slurm
tags: [slurmctld, wrong-accounting]
references: ["https://support.schedmd.com/show_bug.cgi?id=22215"]
affected: [">=20.11.4,<25.11"]
unknown: ["<20.11.4"]
fixed_in: [25.11.0]
tested_on: {20.11.4: reproduced, 22.05.8: reproduced, 24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: licenses are configured, setting: Licenses}
pool:
  single_node: true
  workers: 1
  clock: 3
  config:
    all: |
      Licenses=solver:2
      Epilog=/usr/local/bin/epilog
  files:
    all:
      /usr/local/bin/epilog: |
        #!/bin/sh
        until [ -e /tmp/end-epilog ]; do sleep 1; done
steps:
  - run: sbatch --licenses=solver --wrap 'sleep 600' && sbatch --licenses=solver --wrap true
  - wait: {run: "squeue -h -S i -o %T | xargs | grep -x 'RUNNING COMPLETING'"}
  - restart: slurmctld
  - wait: {run: "squeue -h -S i -o %T | xargs | grep -x 'RUNNING COMPLETING'", timeout: 10}
  - {run: touch /tmp/end-epilog, node: worker}
witness:
  - {run: "squeue -h -o %T | xargs | grep -x RUNNING", timeout: 20}
checks:
  - {name: the running job's license is in use, run: scontrol show licenses, matches: Used=1 Free=1, once: true}
settle: 1
failure: {kind: check, check: the running job's license is in use, message: Used=0 Free=2}
