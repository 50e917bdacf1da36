title: A short job passes a waiting one if it does not delay it
scheduler: slurm
covers: [scontrol, scancel, squeue]
pool: {like: contended}
sharing: busy
steps:
  - {run: scontrol create PartitionName=alice_p Nodes=n9 PreemptMode=off, user: root}
  - run: sbatch --parsable -p alice_p -n3 -t30 --wrap 'sleep 600' > running; await $(<running) RUNNING
  - run: sbatch --parsable -p alice_p -n4 -t10 --wrap 'echo wide >> order' > wide; await $(<wide) Resources
  - run: >-
      sbatch --parsable -p alice_p -t60 --wrap 'echo long >> order' > long; sbatch --parsable -p alice_p -t5 --wrap 'echo short
      >> order' > short
witness: {run: await $(<short) COMPLETED}
observe:
  - {name: who started it, run: scontrol show job $(<short) | grep -o Backfill}
  - {name: the forecast, run: squeue --me --start -S i -o '%i %r %Y'}
  - {name: the order, run: scancel $(<running); await $(<long) COMPLETED; cat order}
