title: A magnetic reservation draws in a job that cannot finish before it ends
description: |
  slurmctld does not compare the job's time limit with the end of a reservation that the job never asked for. The job is
  then bound to that end, although it could have had its whole time on another node.
scheduler: slurm
tags: [slurmctld, lost-job]
references: ["https://support.schedmd.com/show_bug.cgi?id=24140"]
affected: [">=20.11,<25.11.1"]
requires: [">=20.11"]
fixed_in: [25.11.1, 26.05.0]
tested_on: {20.11.4: reproduced, 22.05.8: reproduced, 24.11.5: reproduced, 26.05.5: clean}
pool:
  clock: 5
steps:
  - run: scontrol create reservationname=short starttime=now duration=10 users=alice nodes=n1 flags=magnetic
    user: root
  - run: sbatch -J brief --time=5 --wrap 'sleep 600' && sbatch -J long --time=60 --wrap 'sleep 600'
witness:
  - {run: "squeue -h -n brief -o '%T %v' | grep -x 'RUNNING short'", timeout: 15}
  - {run: squeue -h -n long -t running | grep ., timeout: 15}
checks:
  - {name: the long job runs outside the reservation, run: squeue -h -n long -o %v, absent: short}
settle: 1
failure: {kind: check, check: the long job runs outside the reservation}
