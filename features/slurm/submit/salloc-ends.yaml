title: An allocation without a shell stays, and a cancelled one signals its command
scheduler: slurm
covers: [salloc, scancel]
pool: {like: plain}
steps:
  - run: salloc --no-shell -J kept && squeue --me -ho %i > id
  - run: |
      salloc -J cancelled --kill-command=USR1 bash -c 'trap "echo got USR1; exit 3" USR1; touch up; await-files never & wait' > out 2>&1 &
      await-files up; scancel --me -n cancelled; wait $!; echo "status $?" >> out
witness: {run: grep status out}
observe:
  - {name: the one that stays, run: scontrol show job $(<id), ignore: AccrueTime}
  - {name: the cancelled one, run: cat out, sort: true}
