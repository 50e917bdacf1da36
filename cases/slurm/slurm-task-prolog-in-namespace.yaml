title: TaskProlog fails, and the job with it, if the job's namespace hides Slurm's libraries
description: |
  slurmstepd starts the script by way of a second slurmstepd, when it is already in the job's mount namespace. If Slurm is
  installed under one of the folders that each job gets empty, that copy cannot be loaded.
scheduler: slurm
tags: [slurmstepd, lost-job]
references: ["https://support.schedmd.com/show_bug.cgi?id=22853"]
affected: [">=24.11,<24.11.7", ">=25.05,<25.05.2"]
fixed_in: [24.11.7, 25.05.2]
tested_on: {24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs have a mount namespace, setting: JobContainerType, matches: tmpfs}
  - {says: tasks have a prolog or an epilog, setting: Task*log}
only_when: a job's namespace hides Slurm's own libraries
pool:
  workers: 1
  vm: worker
  config:
    all: |
      JobContainerType=job_container/tmpfs
      PrologFlags=Contain
      TaskProlog=/etc/slurm/task-prolog
  files:
    all:
      /etc/slurm/job_container.conf: |
        AutoBasePath=true
        BasePath=/var/spool/private Dirs=/tmp,/usr/lib/x86_64-linux-gnu/slurm-wlm
      /etc/slurm/task-prolog: |
        #!/bin/sh
        echo export PROLOG=ran
steps:
  - run: srun sh -c 'echo "prolog $PROLOG"; ls /usr/lib/x86_64-linux-gnu/slurm-wlm | wc -l' > answer.log 2>&1
    may_fail: true
witness:
  # The libraries are hidden from the loader, or from the task.
  - {log: answer.log, matches: "TaskProlog failed|^0$", timeout: 5}
checks:
  - {name: the task runs after its prolog, run: cat answer.log, matches: ^prolog ran$, once: true}
settle: 1
failure:
  - {kind: check, check: the task runs after its prolog, message: TaskProlog failed status=127}
  - {kind: exit, daemon: slurmstepd}  # the copy that could not be loaded
