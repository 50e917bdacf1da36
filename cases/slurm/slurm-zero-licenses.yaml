title: A job that asks for none of a license waits until some are free
description: |
  A count of zero stays in the job's list of licenses, and is tested like any other. The job is kept waiting when running jobs
  and reservations together claim more than there are.
scheduler: slurm
tags: [slurmctld, stuck-job]
references: ["https://support.schedmd.com/show_bug.cgi?id=24908"]
affected: [">=20.11.4,<25.11.6"]
unknown: ["<20.11.4"]
fixed_in: [25.11.6, 26.05.0]
tested_on: {20.11.4: reproduced, 22.05.8: reproduced, 24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: licenses are configured, setting: Licenses}
pool:
  single_node: true
  workers: 1
  clock: 5
  config:
    all: Licenses=solver:2
steps:
  - submit: sleep.sbatch.j2
    vars: {options: [--job-name=holder, "--licenses=solver:2", --time=20]}
  - wait: {run: squeue -h -n holder -t running | grep .}
  - run: scontrol create reservation starttime=now+30minutes duration=60 users=root licenses=solver:2 flags=license_only
    user: root
  - run: sbatch --job-name=none --licenses=solver:0 --time=60 --wrap 'sleep 600'
witness:
  - {run: "squeue -h -n none -o '%T %r' | grep -E 'RUNNING|Licenses'", timeout: 15}
checks:
  - {name: the job runs, run: "squeue -h -n none -o '%T %r'", matches: ^RUNNING, once: true}
settle: 1
failure: {kind: check, check: the job runs, message: PENDING Licenses}
