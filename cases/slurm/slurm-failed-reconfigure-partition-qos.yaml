title: slurmctld crashes on the first job after a failed reconfigure, if the partition has a QOS
description: |
  The old controller carries on, and loads each QOS anew. If the queue is empty, partitions keep pointing to the freed ones.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=25273"]
affected: [">=24.11.5,<25.11.7", ">=26.05,<26.05.2"]
unknown: [">=23.11,<24.11.5"]
requires: ">=23.11"
fixed_in: [25.11.7, 26.05.2]
tested_on: {24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs are accounted for in slurmdbd, setting: AccountingStorageType, matches: slurmdbd}
  - {says: a partition has a QOS, setting: PartitionName, matches: '(?i)\bqos='}
only_when: a reconfigure fails
pool:
  single_node: true
  workers: 1
  with: accounting
  config:
    all: |
      PriorityType=priority/basic
      AccountingStorageEnforce=limits,qos
      PartitionName=debug Nodes=ALL Default=YES QOS=normal
  environment: {MALLOC_PERTURB_: "165", GLIBC_TUNABLES: glibc.malloc.tcache_count=0}
steps:
  # With -D, as the lab runs it, the controller replaces itself, and no old one is left to carry on.
  - {stop: slurmctld}
  - {run: slurmctld, user: root}
  - wait: {run: sinfo -h | grep idle}
  - run: |
      cp /etc/slurm/slurm.conf /tmp/good.conf
      sed 's/^SlurmctldHost=.*/SlurmctldHost=typo(127.0.0.1)/' /tmp/good.conf > /etc/slurm/slurm.conf
      SLURM_CONF=/tmp/good.conf scontrol reconfigure || true
      cat /tmp/good.conf > /etc/slurm/slurm.conf
    user: root
    timeout: 30
  - wait: {log: slurmctld.log, matches: Resuming operation, timeout: 15}
  - {run: sbatch --wrap true > answer 2>&1, may_fail: true}
witness:
  - {run: grep -E 'Submitted|violates' answer, timeout: 5}
checks:
  - {name: a job within every limit is accepted, run: cat answer, matches: Submitted, once: true}
settle: 1
failure:
  - {daemon: slurmctld, signal: 11, frames: [acct_policy_validate, job_allocate]}
  # If the freed block has been used again, the controller reads limits from it instead.
  - {check: a job within every limit is accepted, message: violates accounting/QOS policy}
