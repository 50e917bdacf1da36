title: A job asks for a shape of sockets, cores and threads
scheduler: slurm
covers: [sbatch, sbatch --sockets-per-node, sbatch --cores-per-socket, sbatch --threads-per-core, sbatch --extra-node-info,
  sbatch --hint, sbatch --ntasks-per-core, sbatch --ntasks-per-socket]
pool: {like: wide}
witness: {run: sbatch-record --cores-per-socket=2 --wrap true | grep ReqB}
observe:
  - name: the request
    run: sbatch-record $VALUE --wrap true
    each: [--sockets-per-node=3, --cores-per-socket=4, --cores-per-socket=13, --threads-per-core=1 -n4, --threads-per-core=4,
      "--extra-node-info=2:4:2", "--extra-node-info=*:2", "--extra-node-info=1:2:3:4", --extra-node-info=x,
      --hint=nomultithread -n4, --hint=compute_bound, --hint=memory_bound, --hint=multithread, --hint=fast,
      --hint=nomultithread --threads-per-core=2, --ntasks-per-core=1 -n4, --ntasks-per-core=2 --threads-per-core=1,
      --ntasks-per-socket=2 -n4, --ntasks-per-socket=1 -n4 -N1]
