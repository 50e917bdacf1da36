title: The steps of a job share its /tmp, and the site's script prepares it
scheduler: slurm
covers: [salloc, srun, sbcast]
pool: {like: guest-private}
steps:
  - run: |
      echo hello > file
      salloc -Q sh -c 'echo $SLURM_JOB_ID > id; sbcast file /tmp/alice.sent; srun -Q touch /tmp/alice.made; srun -Q ls -A /tmp' > out
witness: {run: grep alice.made out}
observe:
  - {name: the second step, run: cat out}
  - {name: the script's variables, run: "srun sed -En 's/^declare -x (SLURM\\w+).*/\\1/p' /run/namespace.$(< id)"}
