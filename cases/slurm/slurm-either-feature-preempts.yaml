title: A job that accepts either of two features preempts another although a node is idle
description: |
  For a constraint such as [old|new], slurmctld tries one feature after the other and allows preemption from the first try on.
  It ends a job on the nodes of the first feature without having looked at those of the second.
scheduler: slurm
tags: [slurmctld, lost-job]
references: ["https://support.schedmd.com/show_bug.cgi?id=24158"]
affected: [">=20.11.4,<25.11.6"]
unknown: ["<20.11.4"]
fixed_in: [25.11.6, 26.05.0]
tested_on: {20.11.4: reproduced, 22.05.8: reproduced, 24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs can be preempted, setting: PreemptType, matches: "(?i)partition_prio|qos"}
pool:
  clock: 3
  config:
    all: |
      PreemptType=preempt/partition_prio
      PreemptMode=CANCEL
      NodeName=n1 CPUs=4 Features=old
      NodeName=n2 CPUs=4 Features=new
      PartitionName=urgent Nodes=n1,n2 PriorityTier=2
steps:
  - submit: sleep.sbatch.j2
    vars: {options: [--job-name=first, --nodelist=n1, --ntasks=4]}
  - wait: {run: squeue -h -n first -t running | grep .}
  - run: sbatch --partition=urgent --constraint='[old|new]' --ntasks=4 --wrap 'sleep 600'
witness:
  - {run: squeue -h -p urgent -t running | grep ., timeout: 20}
checks:
  - {name: the first job runs on, run: squeue -h -t all -n first -o %T, matches: ^RUNNING$, once: true}
settle: 1
failure: {kind: check, check: the first job runs on, message: PREEMPTED}
