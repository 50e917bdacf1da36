title: A total of GPUs is spread over as many nodes as it needs
scheduler: slurm
covers: [srun, srun --gpus, srun --gpus-per-task, srun --gpus-per-node, srun --ntasks-per-gpu]
pool: {like: plain}
sharing: idle
witness: {run: srun --gpus=1 printenv CUDA_VISIBLE_DEVICES}
observe:
  - name: each task's node and devices
    run: await-jobs; srun -l $VALUE sh -c 'echo $SLURMD_NODENAME $CUDA_VISIBLE_DEVICES'
    keep: hosts
    sort: true
    each: [--gpus=3, --gpus-per-task=1 -n3, --gpus-per-node=1 -N2, --ntasks-per-gpu=2 -n6, --gpus=7 --immediate]
