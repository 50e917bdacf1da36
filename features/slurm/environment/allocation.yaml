title: salloc's command sees the allocation, and a step inside it sees both
scheduler: slurm
covers: [salloc, srun]
pool: {like: plain}
steps:
  - run: salloc -Q -w n1 -n2 -t 10 -J named sh -c 'env | sort > outer; srun -n1 env | sort > inner'
witness: {run: grep SLURM_STEP_ID inner}
observe:
  - {name: the command's environment, run: cat outer}
  - {name: what the step has besides, run: comm -13 outer inner}
