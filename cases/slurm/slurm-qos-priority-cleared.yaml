title: Clearing a QOS's priority gives its jobs the highest priority of all
description: |
  For Priority=-1 the database stores no priority, but the controller is sent the -1, and reads it as the largest number.
scheduler: slurm
tags: [slurmdbd, wrong-result]
references: ["https://support.schedmd.com/show_bug.cgi?id=24940"]
affected: [">=20.11.4,<25.11.6"]
unknown: ["<20.11.4"]
fixed_in: [25.11.6]
tested_on: {20.11.4: reproduced, 22.05.8: reproduced, 24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs are accounted for in slurmdbd, setting: AccountingStorageType, matches: slurmdbd}
  - {says: the QOS counts for priority, setting: PriorityWeightQOS, matches: "[1-9]"}
pool:
  single_node: true
  workers: 1
  with: accounting
  config:
    all: |
      AccountingStorageEnforce=associations,qos
      PriorityType=priority/multifactor
      PriorityWeightQOS=1000
steps:
  - user: root
    run: |
      set -e
      sacctmgr -i add qos low Priority=5
      sacctmgr -i add qos high Priority=10
      sacctmgr -i modify qos low set Priority=-1
      sacctmgr -i modify user alice set qos+=low,high
  - wait: {run: sbatch --begin=now+1hour --qos=low --wrap true}
  - run: sbatch --begin=now+1hour --qos=high --wrap true
witness:
  - {run: "sacctmgr -nP show qos low format=Priority | grep -x 0", timeout: 5}
  - {run: test $(squeue -h | wc -l) = 2, timeout: 5}
checks:
  - {name: the other QOS comes first, run: "squeue -h --sort=-p -o '%q %Q' | head -n 1", matches: ^high, once: true}
settle: 1
failure: {check: the other QOS comes first, message: low 1000}
