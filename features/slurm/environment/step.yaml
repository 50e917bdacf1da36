title: The last task of a step on two nodes sees its place in it
scheduler: slurm
covers: [srun]
pool: {like: plain}
steps:
  - run: srun -w n[1-2] --ntasks-per-node=2 -O bash -c '[ $SLURM_PROCID != 3 ] || env | sort' > out
witness: {run: grep SLURM_STEP_ID out}
observe:
  - {name: its environment, run: cat out, keep: hosts}
