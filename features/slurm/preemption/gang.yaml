title: Two jobs that share their cores take turns
scheduler: slurm
covers: [scontrol]
pool: {like: contended}
sharing: busy
steps:
  - {run: scontrol create PartitionName=alice_p Nodes=n5 OverSubscribe=FORCE:2 PreemptMode=suspend, user: root}
  - run: for job in first second third; do sbatch --parsable -p alice_p -n4 --wrap 'sleep 600' > $job; done
witness: {run: await $(<second) SUSPENDED}
observe:
  - {name: the second gets a turn, run: await $(<second) RUNNING}
  - {name: the third waits, run: await $(<third) 'Resources|RUNNING|SUSPENDED'}
