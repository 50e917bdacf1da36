title: A preempted job is warned, and has its grace time to end by itself
scheduler: slurm
covers: [scontrol, squeue]
pool: {like: contended}
sharing: busy
steps:
  - {run: scontrol create PartitionName=alice_low Nodes=n3 PreemptMode=cancel GraceTime=60, user: root}
  - {run: scontrol create PartitionName=alice_high Nodes=n3 PriorityTier=5 PreemptMode=off, user: root}
  - run: >-
      sbatch --parsable -p alice_low -n4 -o out --wrap 'srun -n1 sh -c "touch up; exec sleep 600"; echo Step=$?; until [ -e go
      ]; do sleep 0.5; done' > low
  - wait: {run: test -e up}
  - run: sbatch --parsable -p alice_high --wrap true > high
witness: {run: grep Step out}
observe:
  - {name: meanwhile, run: 'squeue --me -S i -O JobID,State,PreemptTime'}
  - {name: it ends, run: touch go; await $(<high) COMPLETED; await $(<low) .}
  - {name: its output, run: cat out, sort: true}
