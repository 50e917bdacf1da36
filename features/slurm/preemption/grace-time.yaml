title: A preempted job has its grace time to end by itself
scheduler: slurm
covers: [scontrol, squeue]
pool: {like: contended}
sharing: busy
steps:
  - {run: scontrol create PartitionName=alice_low Nodes=n3 PreemptMode=cancel GraceTime=300, user: root}
  - {run: scontrol create PartitionName=alice_high Nodes=n3 PriorityTier=5 PreemptMode=off, user: root}
  - run: >-
      sbatch --parsable -p alice_low -n4 -o out --wrap 'trap : TERM; touch up; until [ -e go ]; do sleep 0.5; done 2> /dev/null'
      > low
  - wait: {run: test -e up}
  - run: sbatch --parsable -p alice_high --wrap true > high
witness: {run: squeue -h -t all -j $(<low) -O PreemptTime | grep T}
observe:
  - {name: meanwhile, run: 'squeue --me -S i -O JobID,State,PreemptTime'}
  - {name: it ends, run: touch go; await $(<high) COMPLETED; await $(<low) .}
