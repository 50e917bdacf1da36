title: A step with --relative and --cpus-per-task but no task count waits for ever
description: |
  To find how many tasks fit, slurmctld counts the job's idle nodes, a set that it does not build for --relative. It finds none,
  and tells srun to try again later.
scheduler: slurm
tags: [slurmctld, stuck-job]
references: ["https://support.schedmd.com/show_bug.cgi?id=25434"]
affected: [">=24.05,<26.05.2"]
fixed_in: [26.05.2]
tested_on: {20.11.4: clean, 22.05.8: clean, 24.11.5: reproduced, 26.05.5: clean}
only_when: srun is given --relative
pool:
  single_node: true
  workers: 1
steps:
  - run: salloc --exclusive srun --immediate=1 --relative=0 --cpus-per-task=2 echo step ran > answer.log 2>&1
    may_fail: true
    timeout: 20
witness:
  - {log: answer.log, matches: "^step ran|Unable to create step", timeout: 5}
checks:
  - {name: the step runs, run: cat answer.log, matches: ^step ran$, once: true}
settle: 1
failure: {kind: check, check: the step runs, message: nodes are busy}
