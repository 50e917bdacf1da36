title: slurmctld frees twice the priorities of a job array that lists several QOS
description: |
  When a task is split off, its priorities are copied only if the array lists several partitions. With one
  partition and several QOS both records keep the same block, and each frees it when it is purged.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=22455"]
affected: [">=24.11,<24.11.7", "==25.05.0"]
requires: ">=24.11"
fixed_in: [24.11.7, 25.05.1]
tested_on: {24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs are accounted for in slurmdbd, setting: AccountingStorageType, matches: slurmdbd}
pool:
  single_node: true
  clock: 10
  with: accounting
  config:
    all: |
      PriorityType=priority/multifactor
      PriorityWeightQOS=1000
      AccountingStorageEnforce=associations,qos
      MinJobAge=2
      SlurmctldDebug=debug2
  environment: {MALLOC_PERTURB_: "165", GLIBC_TUNABLES: glibc.malloc.tcache_count=0}
steps:
  - run: sacctmgr -i add qos high Priority=10 && sacctmgr -i modify user alice set qos+=high
    user: root
  - wait: {run: "sbatch --qos=normal,high --array=1-3 --wrap true"}
  - wait: {run: "test $(sacct -nX -s CD -S now-1hour -E now | wc -l) = 3"}
  # Between two purges, squeue would have the controller read the freed block, and die elsewhere.
  - wait: {log: slurmctld.log, matches: old job records, timeout: 90}
  - sleep: 6
witness:
  - {run: "jobs=$(squeue -ht all) && test -z \"$jobs\"", timeout: 90}
settle: 1
failure:
  - {daemon: slurmctld, kind: signal, frames: [job_record_delete]}
  # On a busy machine the witness's squeue can still come between the two purges.
  - {daemon: slurmctld, signal: 11, frames: [pack_job, pack_all_jobs]}
