title: GPUs are counted for a job, a node or a socket
scheduler: slurm
covers: [sbatch, sbatch --gpus, sbatch --gpus-per-node, sbatch --gpus-per-socket]
pool: {like: wide}
witness: {run: sbatch-record --gpus=1 --wrap true | grep gpu}
observe:
  - name: the request
    run: sbatch-record $VALUE --wrap true
    each: ["--gpus=large:2", "--gpus=small:1,large:1", --gpus=10, --gpus=25, --gpus=0, --gpus=1 -N2, --gpus=some,
      --gpus-per-node=2 -N2, --gpus-per-node=9, --gpus-per-node=2 --gpus=4, --gpus-per-node=2 --gpus=3,
      "--gpus-per-node=2 --gres=gpu:1", "--gpus=2 --gres=gpu:1", "--gpus=large:2 --gpus-per-node=small:1", --gpus-per-socket=1,
      --gpus-per-socket=1 --sockets-per-node=2, --gpus-per-socket=2 --sockets-per-node=2 --gpus-per-node=1]
