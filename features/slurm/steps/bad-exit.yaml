title: The other tasks are ended when one fails or finishes, if srun is told so
scheduler: slurm
covers: [srun, srun --kill-on-bad-exit, srun --wait]
pool: {like: wide}
witness: {run: srun --kill-on-bad-exit echo ran | grep ran}
observe:
  - name: task 0 ends first
    run: |
      srun -N1 -n2 ${VALUE% *} bash -c "if [ \$SLURM_PROCID = 0 ]; then await-files up.$ROW; exit ${VALUE##* }; fi; touch up.$ROW; exec sleep 100"
    sort: true
    ignore: Job step aborted|Force Terminated
    each: [--kill-on-bad-exit 3, --wait=1 0]
  - name: it is left to finish
    run: srun -N1 -n2 --kill-on-bad-exit=0 bash -c '[ $SLURM_PROCID = 0 ] && exit 3; sleep 1; echo finished'
  - name: by default
    run: srun -N1 -n2 bash -c '[ $SLURM_PROCID = 0 ] && exit 3; sleep 1; echo finished'
  - {name: a mistake, run: srun $VALUE true, each: [--wait=soon, --kill-on-bad-exit=yes]}
