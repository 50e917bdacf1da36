title: GPUs are counted for each task, or tasks for each GPU
scheduler: slurm
covers: [sbatch, sbatch --gpus-per-task, sbatch --ntasks-per-gpu, sbatch --tres-per-task]
pool: {like: wide}
witness: {run: sbatch-record --gpus-per-task=1 -n2 --wrap true | grep gpu}
observe:
  - name: the request
    run: sbatch-record $VALUE --wrap true
    each: [--gpus-per-task=2 -n3, --gpus-per-task=1, --gpus-per-task=2 --gpus=4, --gpus-per-task=2 --gpus=3,
      --gpus-per-task=1 -N1-2, --gpus-per-task=9 -n1, "--gpus-per-task=small:1,large:1 -n2", --ntasks-per-gpu=2 --gpus=2,
      --ntasks-per-gpu=2 -n4, --ntasks-per-gpu=2 -n3, --ntasks-per-gpu=2, --ntasks-per-gpu=2 --gpus-per-task=1,
      "--tres-per-task=cpu=2,gres/gpu:large=1 -n2", --tres-per-task=gres/gpu=1 --gpus-per-task=2 -n1, --tres-per-task=cpu=2 -c4,
      --tres-per-task=mem=1G, --tres-per-task=gpu=1 -n1, --tres-per-task=license/solver=1 -n2]
