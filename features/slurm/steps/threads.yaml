title: srun's hints and counts of sockets, cores and threads decide how many CPUs it gets
scheduler: slurm
covers: [srun, srun --hint, srun --threads-per-core, srun --ntasks-per-core, srun --ntasks-per-socket, srun --sockets-per-node,
  srun --cores-per-socket, srun --extra-node-info, srun --mincpus]
pool: {like: wide}
witness: {run: srun printenv SLURM_CPUS_ON_NODE}
observe:
  - name: its tasks and CPUs
    run: srun -N1 $VALUE bash -c '[ $SLURM_PROCID != 0 ] || env | grep -E "^SLURM_(NTASKS|CPUS_ON_NODE|JOB_CPUS|THREADS)" | sort'
    each: [-n2 --hint=nomultithread, -n2 --threads-per-core=1, -n2 --ntasks-per-core=2, -n2 --ntasks-per-socket=1,
      "--extra-node-info=1:2:1", --sockets-per-node=1 --cores-per-socket=2, --mincpus=6, --sockets-per-node=3,
      --threads-per-core=3, --hint=help]
