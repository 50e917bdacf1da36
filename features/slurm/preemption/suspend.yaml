title: A job is suspended for one of a higher tier, and goes on afterwards
scheduler: slurm
covers: [scontrol, scancel, squeue, sinfo]
pool: {like: contended}
sharing: busy
steps:
  - {run: scontrol create PartitionName=alice_low Nodes=n2 PreemptMode=suspend OverSubscribe=FORCE:1, user: root}
  - {run: scontrol create PartitionName=alice_high Nodes=n2 PriorityTier=5 PreemptMode=off OverSubscribe=FORCE:1, user: root}
  - run: sbatch --parsable -p alice_low -n4 --mem 3000 --wrap 'touch up; exec sleep 600' > low
  - wait: {run: test -e up}
  - run: sbatch --parsable -p alice_high -n4 --mem 1000 --wrap 'sleep 600' > high
witness: {run: await $(<low) 'SUSPENDED|PREEMPTED'}
observe:
  - {name: the queue, run: await $(<high) RUNNING; squeue --me -S i -o '%i %P %T'}
  - {name: the node, run: 'sinfo -h -n n2 -p alice_low -O StateLong,CPUsState,AllocMem'}
  - {name: afterwards, run: scancel $(<high) && await $(<low) RUNNING}
  - name: a suspended job would keep its memory
    run: await $(sbatch --parsable -p alice_high -n4 --mem 2000 --wrap 'sleep 600') 'Resources|RUNNING'
