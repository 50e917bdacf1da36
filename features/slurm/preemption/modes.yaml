title: A job of a higher tier cancels or requeues others, as their partitions say
scheduler: slurm
covers: [scontrol]
pool: {like: contended}
sharing: busy
steps:
  - run: for mode in cancel requeue off; do scontrol create PartitionName=alice_$mode Nodes=n1 PreemptMode=$mode; done
    user: root
  - {run: scontrol create PartitionName=alice_high Nodes=n1 PriorityTier=5 PreemptMode=off, user: root}
  - run: >-
      for mode in cancel requeue off; do sbatch --parsable -p alice_$mode -o $mode.out --wrap "touch $mode.up; exec sleep 600" >
      $mode; done
  - run: sbatch --parsable -p alice_requeue --no-requeue --wrap 'touch never.up; exec sleep 600' > never
  - wait: {run: ls cancel.up requeue.up off.up never.up}
  - run: sbatch --parsable -p alice_high -n3 --wrap 'sleep 600' > high
witness: {run: await $(<high) RUNNING}
observe:
  - name: the job
    run: await $(<$VALUE) 'PREEMPTED|BeginTime|CANCELLED|FAILED'
    each: [cancel, requeue, never]
  - {name: the one that may not be preempted, run: await $(<off) .}
  - {name: what they were told, run: cat cancel.out requeue.out}
  - {name: the cancelled job, run: scontrol show job $(<cancel)}
