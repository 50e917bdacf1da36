title: slurmctld frees a job's reservation name when it refuses to move the job to another partition
description: |
  The request borrows the name from the job while the partition is checked, and a refusal returns before it is given back.
  It is freed with the request while the job still points to it, which the case shows by having freed memory overwritten.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=25668"]
affected: [">=20.11.4,<25.11.8", ">=26.05,<26.05.4"]
unknown: ["<20.11.4", ">=25.11.8,<26.05", "==26.05.4"]
fixed_in: [26.05.5]
tested_on: {20.11.4: reproduced, 22.05.8: reproduced, 24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: limits are enforced, setting: AccountingStorageEnforce, matches: "(?i)limits|safe|all"}
pool:
  single_node: true
  workers: 1
  with: accounting
  config:
    all: |
      AccountingStorageEnforce=limits
      SlurmctldDebug=debug2
      PartitionName=staff Nodes=ALL RootOnly=YES
  environment: {MALLOC_PERTURB_: "165", GLIBC_TUNABLES: glibc.malloc.tcache_count=0}
steps:
  - {run: scontrol create ReservationName=summer-school-course Users=alice StartTime=now Duration=60 Nodes=ALL, user: root}
  - wait: {run: sbatch --hold --reservation=summer-school-course --wrap true, timeout: 15}
  - {run: "scontrol update JobId=$(squeue -ho %i) Partition=staff", may_fail: true}
witness:
  - {log: slurmctld.log, matches: access to partition staff denied, timeout: 5}
checks:
  - {name: the job keeps its reservation, run: squeue -ho %v | cat -v, matches: ^summer-school-course$, once: true}
settle: 1
tags: [slurmctld, wrong-result]
failure: {kind: check, check: the job keeps its reservation}
