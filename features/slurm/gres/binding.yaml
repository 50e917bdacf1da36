title: Tasks are bound to GPUs by count, by map or by mask
scheduler: slurm
covers: [srun, srun --gpu-bind, srun --tres-bind, srun --gpus-per-task, srun --ntasks-per-gpu, srun --tres-per-task,
  srun --gres-flags, srun --gpu-freq]
pool: {like: wide}
sharing: idle
steps:
  - run: salloc --no-shell -w n1 -n4 --gpus=small:4 && squeue --me -ho %i > id
witness: {run: srun --jobid=$(<id) -n1 printenv CUDA_VISIBLE_DEVICES}
observe:
  - name: each task's devices
    run: srun --jobid=$(<id) -l $VALUE printenv CUDA_VISIBLE_DEVICES
    sort: true
    each: [-n2, -n2 --gpus-per-task=2, -n2 --gpus-per-task=1 --gpu-bind=none, "-n2 --tres-per-task=gres/gpu:small=1",
      --gpus=2 --ntasks-per-gpu=2, "-n3 --gpu-bind=map_gpu:3,1", "-n2 --gpu-bind=verbose,mask_gpu:0x3,0xC",
      "-n4 --gpu-bind=single:2", "-n2 --tres-bind=gres/gpu:per_task:1", "-n1 --gpu-bind=map_gpu:7",
      -n2 --gpus-per-task=1 --gres-flags=allow-task-sharing, -n1 --gpu-freq=low]
