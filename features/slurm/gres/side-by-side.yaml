title: Steps and jobs that run side by side get different GPUs, and wait when none is left
scheduler: slurm
covers: [srun, srun --gpus, srun --overlap, srun --immediate]
pool: {like: wide}
sharing: idle
steps:
  - run: |
      salloc --no-shell -w n1 -n6 --gpus=large:2 && squeue --me -ho %i > id
      srun --jobid=$(<id) -n1 --exact --gpus=1 sh -c 'echo $CUDA_VISIBLE_DEVICES > first; await-files go' > /dev/null 2>&1 &
witness: {run: test -s first}
observe:
  - {name: the first step, run: cat first}
  - name: another step
    run: srun --jobid=$(<id) -n1 --exact $VALUE printenv CUDA_VISIBLE_DEVICES
    each: [--gpus=1, --gpus=2 --immediate=1, --gpus=2 --overlap]
  - name: another job
    run: await-jobs -t completing; srun -w n1 -N1 $VALUE printenv CUDA_VISIBLE_DEVICES
    each: ["--gpus=large:2", "--gpus=large:3 --immediate"]
  - {name: the node, run: "await-jobs -t completing; sinfo -h -n n1 -O gresused:200"}
