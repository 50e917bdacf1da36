title: After a reconfigure fails on a typo, running jobs no longer count against any limit
description: |
  The old controller carries on, and loads its associations anew with every counter at zero. It does not add the jobs again.
scheduler: slurm
tags: [slurmctld, wrong-accounting]
references: ["https://support.schedmd.com/show_bug.cgi?id=24059"]
affected: [">=24.11.5,<25.11.2"]
unknown: [">=23.11,<24.11.5"]
requires: ">=23.11"
fixed_in: [25.11.2]
tested_on: {24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs are accounted for in slurmdbd, setting: AccountingStorageType, matches: slurmdbd}
  - {says: limits are enforced, setting: AccountingStorageEnforce, matches: "(?i)limits|safe|all"}
only_when: a reconfigure fails
pool:
  single_node: true
  workers: 1
  with: accounting
  config:
    all: |
      PriorityType=priority/basic
      AccountingStorageEnforce=limits
steps:
  # With -D, as the lab runs it, the controller replaces itself, and no old one is left to carry on.
  - {stop: slurmctld}
  - {run: slurmctld, user: root}
  - wait: {run: sinfo -h | grep idle}
  - {run: sacctmgr -i modify user alice set MaxSubmitJobs=1, user: root}
  - submit: sleep.sbatch.j2
  - wait: {run: "sbatch --test-only --wrap true 2>&1 | grep AssocMaxSubmitJobLimit"}
  - run: |
      cp /etc/slurm/slurm.conf /tmp/good.conf
      sed 's/^SlurmctldHost=.*/SlurmctldHost=typo(127.0.0.1)/' /tmp/good.conf > /etc/slurm/slurm.conf
      SLURM_CONF=/tmp/good.conf scontrol reconfigure || true
      cat /tmp/good.conf > /etc/slurm/slurm.conf
    user: root
    timeout: 30
witness:
  - {log: slurmctld.log, matches: Resuming operation, timeout: 15}
  - {run: squeue -h | grep alice, timeout: 15}
checks:
  - {name: a second job is still refused, run: sbatch --wrap true, status: 1, matches: AssocMaxSubmitJobLimit, once: true}
settle: 1
failure: {check: a second job is still refused, message: Submitted batch job}
