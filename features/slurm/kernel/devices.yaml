title: A job can open only the GPUs that it was given
scheduler: slurm
covers: [srun, srun --gpus, srun --gres, srun --gpus-per-task]
pool: {like: guest}
steps:
  - run: |
      echo 'echo "Denied=$(cat /dev/gpu? 2>&1 | grep -c permitted) Visible=$CUDA_VISIBLE_DEVICES"' > count
      srun --gpus=1 sh -c "$(< count)" > out
witness: {run: grep Denied out}
observe:
  - {name: one, run: cat out}
  - {name: asking for, run: srun $VALUE sh -c "$(< count)", each: [--gres=gpu:2, -n2 --gpus-per-task=1]}
  - {name: a step without any, run: salloc -Q --gpus=1 srun --gres=none sh -c "$(< count)"}
  - {name: a user who forgot to ask, run: srun cat /dev/gpu0}
