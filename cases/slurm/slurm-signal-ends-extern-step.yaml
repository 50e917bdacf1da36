title: The warning of sbatch --signal ends the job's extern step
description: |
  The extern step lives as long as a sleep process that slurmstepd starts in it. The warning goes to every step and kills that
  process, which takes with it the step manager, X11 forwarding and adopted ssh sessions.
scheduler: slurm
tags: [slurmstepd, lost-job]
references: ["https://support.schedmd.com/show_bug.cgi?id=22690"]
affected: [">=20.11.4,<24.11.6"]
unknown: ["<20.11.4"]
fixed_in: [24.11.6, 25.05.0]
tested_on: {20.11.4: reproduced, 22.05.8: reproduced, 24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs have an extern step, setting: PrologFlags, matches: "(?i)contain|x11|runinjob"}
pool:
  single_node: true
  workers: 1
  clock: 10
  config:
    all: |
      PrologFlags=Contain
      KillWait=5
steps:
  - submit: warned.sbatch
    text: |
      #!/bin/sh
      #SBATCH --time=60 --signal=USR1@1800 --output=job.log
      srun sh -c 'trap "echo warned" USR1; echo ready; while :; do sleep 5; done'
  - wait: {log: job.log, matches: ^ready, timeout: 20}
  - wait: {run: squeue -hs -o %j | grep -x extern, timeout: 5}
  - run: scontrol update JobId=$(squeue -h -o %i) TimeLimit=30  # the warning is now due
  - wait: {log: job.log, matches: ^warned, timeout: 45}
  - sleep: 12
witness:
  - {log: job.log, matches: ^warned}
checks:
  - {name: the extern step lives on, run: squeue -hs -o %j, matches: ^extern$, once: true}
settle: 1
failure: {kind: check, check: the extern step lives on}
