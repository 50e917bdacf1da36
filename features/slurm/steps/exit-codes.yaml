title: srun ends with the highest status of its tasks, or with their signal
scheduler: slurm
covers: [srun, srun --ntasks, srun --quiet]
pool: {like: plain}
witness: {run: srun echo ran | grep ran}
observe:
  - name: the tasks
    run: srun -N1 --ntasks=2 bash -c "$VALUE"
    sort: true
    ignore: Force Terminated
    each: ["exit $((SLURM_PROCID * 3))", "exit $((SLURM_PROCID * 255))", "[ $SLURM_PROCID = 0 ] || kill -TERM $$",
      "[ $SLURM_PROCID = 0 ] || kill -KILL $$", "[ $SLURM_PROCID = 0 ] && exit 200; kill -USR1 $$"]
  - {name: quietly, run: srun --quiet false}
  - {name: Slurm's own error, run: SLURM_EXIT_ERROR=42 srun -p nowhere true}
