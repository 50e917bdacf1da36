title: srun can be told to ignore signals
scheduler: slurm
covers: [srun, srun --ignore-signals]
pool: {like: wide}
requires: ">=26.05"
witness: {run: srun --ignore-signals=TERM echo ran | grep ran}
observe:
  - name: an ignored signal
    run: srun --ignore-signals=TERM,10 sh -c 'touch up; await-files go; echo lived' & await-files up; kill -TERM $!; kill -USR1 $!; touch go; wait $!
  - {name: a mistake, run: srun --ignore-signals=$VALUE true, each: [KILL, NOSUCH, "TERM,TERM", ""]}
