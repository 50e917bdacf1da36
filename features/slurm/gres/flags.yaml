title: Flags, bindings and frequencies of GPUs are checked at submission
scheduler: slurm
covers: [sbatch, sbatch --gres-flags, sbatch --gpu-bind, sbatch --gpu-freq, sbatch --tres-bind]
pool: {like: wide}
witness: {run: sbatch-record --gpus=1 --gpu-bind=closest --wrap true | grep closest}
observe:
  - name: the request
    run: sbatch-record --gpus=2 $VALUE --wrap true
    each: [--gres-flags=enforce-binding, --gres-flags=disable-binding, "--gres-flags=enforce-binding,disable-binding",
      --gres-flags=one-task-per-sharing, --gres-flags=wrong, "--gpu-bind=verbose,map_gpu:0*2,1", "--gpu-bind=single:0",
      "--gpu-bind=mask_gpu:z", --gpu-bind=nearest, "--tres-bind=gres/gpu:per_task:1+gres/shard:none", "--tres-bind=gpu:closest",
      "--tres-bind=gres/gpu:none --gpu-bind=closest", "--gpu-freq=high,memory=low", "--gpu-freq=450,verbose",
      --gpu-freq=fastest]
