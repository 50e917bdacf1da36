title: What a cluster has not switched on is refused in plain words
scheduler: slurm
covers: [scrontab, srun, srun --x11, srun --resv-ports, srun --mpi]
pool: {like: plain}
witness: {run: srun --mpi=none echo ran | grep ran}
observe:
  - {name: scrontab, run: echo '0 0 29 2 * true' | scrontab -}
  - {name: srun, run: srun $VALUE echo ran, mask: 'JOB\d+', each: [--x11, --resv-ports=1, --mpi=nosuch, --licenses=any, --constraint=any, --gres=shard:1]}
