title: A step takes all, some or none of its job's GPUs
scheduler: slurm
covers: [srun, srun --gres, srun --gpus, srun --gpus-per-node, srun --gpus-per-socket]
pool: {like: wide}
sharing: idle
steps:
  - run: salloc --no-shell -w n[1-2] --ntasks-per-node=2 --gres=gpu:small:1,gpu:large:2 && squeue --me -ho %i > id
witness: {run: srun --jobid=$(<id) -N1 -n1 printenv CUDA_VISIBLE_DEVICES}
observe:
  - name: the devices on each node
    run: srun --jobid=$(<id) -l $VALUE sh -c 'echo ${CUDA_VISIBLE_DEVICES-none} of ${SLURM_GPUS_ON_NODE-none}'
    sort: true
    each: [-n2, -n2 --gres=none, "-n2 --gres=gpu:0", "-n2 --gres=gpu:large:1", -n2 --gpus-per-node=2, -n2 --gpus=3,
      -n2 --gpus=1, "-n2 --gres=gpu:small:2", -n2 --gpus=7, "-n2 --gres=bandwidth:1",
      -n2 --gpus-per-socket=1 --sockets-per-node=1]
  - {name: the job, run: scontrol -d show job $(<id) | grep -E 'GRES|TRES|Tres', keep: hosts}
