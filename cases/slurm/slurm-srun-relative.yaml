title: srun --relative places a step on the wrong node after an earlier step
description: |
  The offset is counted from where the job's last step was placed, and not from the first node of the allocation.
scheduler: slurm
tags: [slurmctld, wrong-result]
references: ["https://support.schedmd.com/show_bug.cgi?id=24877"]
# The tag of 24.05.5 contains the commit that brought the bug, but only through a merge that was reverted.
affected: [">=24.11,<26.05.2"]
fixed_in: [26.05.2]
tested_on: {24.11.5: reproduced, 26.05.5: clean}
only_when: srun is given --relative
pool: {workers: 3}
steps:
  - run: salloc -N3 sh -c 'for r in 0 0 0 1 1; do srun -N1 -n1 --relative=$r printenv SLURMD_NODENAME; done' > placed
witness:
  - {run: "test $(grep -c '^n[1-3]$' placed) = 5", timeout: 5}
checks:
  - {name: each step runs at its offset, run: xargs < placed, matches: ^n1 n1 n1 n2 n2$, once: true}
settle: 1
failure: {kind: check, check: each step runs at its offset}
