title: A job that is moved to another account keeps the time limit that the old one gave it
description: |
  A job with no limit of its own takes its association's MaxWall. That is not worked out again after the move, so the job asks
  for more than the new account allows, and never starts.
scheduler: slurm
tags: [slurmctld, stuck-job]
references: ["https://support.schedmd.com/show_bug.cgi?id=24572"]
affected: [">=20.11.4,<25.11.5"]
unknown: ["<20.11.4"]
fixed_in: [25.11.5]
tested_on: {20.11.4: reproduced, 22.05.8: reproduced, 24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs are accounted for in slurmdbd, setting: AccountingStorageType, matches: slurmdbd}
  - {says: limits are enforced, setting: AccountingStorageEnforce, matches: "(?i)limits|safe|all"}
pool:
  single_node: true
  workers: 1
  with: accounting
  config: {all: AccountingStorageEnforce=limits}
steps:
  - user: root
    run: |
      set -e
      sacctmgr -i add account long MaxWall=100
      sacctmgr -i add account short MaxWall=10
      sacctmgr -i add user alice account=long,short
  - wait: {run: sbatch --hold --account=long --wrap true}
  - run: scontrol update job $(squeue -h -o %i) Account=short
witness:
  - {run: squeue -h -o %a | grep -x short, timeout: 5}
checks:
  - {name: the job has the new account's time limit, run: squeue -h -o %l, matches: "^10:00$", once: true}
settle: 1
failure: {check: the job has the new account's time limit, message: "1:40:00"}
