title: srun --exclude fails when the job manages its own steps
description: |
  srun passes the excluded nodes on with its request for a step. The step manager knows only the job's nodes, which an excluded
  one never is, and so rejects the name as invalid.
scheduler: slurm
tags: [slurmstepd, lost-job]
references: ["https://support.schedmd.com/show_bug.cgi?id=23311"]
affected: [">=24.05,<25.05.2"]
requires: [">=24.05"]
fixed_in: [25.05.2, 25.11.0]
tested_on: {24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs have the extern step that a step manager needs, setting: PrologFlags, matches: "(?i)contain|x11|runinjob"}
only_when: srun is given --exclude in a job with a step manager
pool:
  single_node: true
  workers: 1
  config:
    all: |
      PrologFlags=Contain
      SlurmctldParameters=enable_stepmgr
      NodeName=spare State=FUTURE
steps:
  - {run: srun --exclude=spare echo step ran > answer.log 2>&1, may_fail: true, timeout: 20}
witness:
  - {run: "scontrol show job 1 | xargs | grep 'ExcNodeList=spare .*StepMgrEnabled=Yes'", timeout: 5}
checks:
  - {name: the step runs, run: cat answer.log, matches: ^step ran$, once: true}
settle: 1
failure: {kind: check, check: the step runs, message: Invalid node name}
