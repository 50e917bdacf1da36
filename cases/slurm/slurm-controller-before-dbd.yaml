title: slurmctld aborts when slurmdbd comes back, if it started first and a partition allows only some QOS
description: |
  When it replaces its cached accounts, it rebuilds each partition's QOS list, and takes a lock that it holds already.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=22385"]
affected: [">=23.11,<24.11.6"]
fixed_in: [24.11.6, 25.05.0]
tested_on: {20.11.4: clean, 22.05.8: clean, 24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: a partition allows or denies some QOS, setting: PartitionName, matches: "(?i)(Allow|Deny)Qos"}
  - {says: jobs are accounted for in slurmdbd, setting: AccountingStorageType, matches: slurmdbd}
pool:
  single_node: true
  with: accounting
  config:
    all: |
      AccountingStorageEnforce=associations,qos
      SlurmctldDebug=debug2
      PartitionName=debug Nodes=ALL Default=YES AllowQos=normal
steps:
  - {stop: slurmctld}
  - {kill: slurmdbd}
  - {start: slurmctld}
  - {start: slurmdbd}
  - submit: sleep.sbatch.j2
witness:
  - {log: slurmctld.log, matches: got real data from the database}
  - {run: sacct -nX -o State | grep RUNNING}
settle: 5
failure: {daemon: slurmctld, message: "assoc_mgr_lock.*Resource deadlock avoided"}
