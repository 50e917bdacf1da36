title: A job that is submitted from within a --stepmgr job cannot start steps
description: |
  sbatch hands the outer job's SLURM_STEPMGR on to the new job. Its srun then asks that node for a step manager that the new job
  does not have, and never asks slurmctld.
scheduler: slurm
tags: [sbatch, lost-job]
references: ["https://support.schedmd.com/show_bug.cgi?id=23961"]
affected: [">=24.05,<25.11.3"]
requires: [">=24.05"]
fixed_in: [25.11.3, 26.05.0]
tested_on: {24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs have the extern step that a step manager needs, setting: PrologFlags, matches: "(?i)contain|x11|runinjob"}
only_when: a job with a step manager submits one without
pool:
  single_node: true
  workers: 1
  clock: 3
  config:
    all: PrologFlags=Contain
steps:
  - submit: outer.sbatch
    text: |
      #!/bin/sh
      #SBATCH --stepmgr --output=outer.log
      echo "managed by $SLURM_STEPMGR"
      sbatch --output=inner.log --wrap 'srun echo step ran; echo ended'
witness:
  - {log: outer.log, matches: 'managed by \w', timeout: 15}
  - {log: inner.log, matches: ^ended, timeout: 15}
checks:
  - {name: the inner job's step runs, run: cat inner.log, node: worker, matches: ^step ran$, once: true}
settle: 1
failure: {kind: check, check: the inner job's step runs, message: Unable to confirm allocation}
