title: A job with a step manager takes twice as many MPI ports for each further node
description: |
  The loop that looks for the largest task count on any node doubles its result on every pass. A job on a dozen nodes asks for
  thousands of ports, and even one on two nodes can leave too few for the next job.
scheduler: slurm
tags: [slurmctld, stuck-job]
references: ["https://support.schedmd.com/show_bug.cgi?id=22721"]
affected: [">=24.05,<24.11.6"]
requires: [">=24.05"]
fixed_in: [24.11.6, 25.05.0]
tested_on: {24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: ports are reserved for MPI, setting: MpiParams, matches: ports=}
  - {says: jobs have the extern step that a step manager needs, setting: PrologFlags, matches: "(?i)contain|x11|runinjob"}
pool:
  clock: 3
  config:
    all: |
      PrologFlags=Contain
      SlurmctldParameters=enable_stepmgr
      MpiParams=ports=12000-12011
steps:
  - run: for job in 1 2; do sbatch --nodes=2 --ntasks-per-node=2 --wrap 'sleep 600'; done
witness:
  - {run: "scontrol show job 1 | grep 'ResvPorts=12'", timeout: 15}
  - {run: "squeue -h -j 2 -o '%T %r' | grep -Ev 'PENDING None'", timeout: 15}
checks:
  - {name: the second job runs too, run: "squeue -h -j 2 -o '%T %r'", matches: ^RUNNING, timeout: 2}
settle: 1
failure: {kind: check, check: the second job runs too, message: MpiPortsBusy}
