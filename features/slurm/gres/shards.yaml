title: Shards share a GPU, which can then not be had whole
scheduler: slurm
covers: [srun, srun --gres, srun --tres-per-task]
pool: {like: wide}
sharing: idle
steps:
  - run: salloc --no-shell -w n1 --gres=shard:3 && squeue --me -ho %i > id
witness: {run: srun --jobid=$(<id) printenv SLURM_SHARDS_ON_NODE}
observe:
  - {name: the job, run: scontrol -d show job $(<id) | grep GRES}
  - name: another job
    run: await-jobs -t completing; srun -w n1 -N1 $VALUE sh -c 'echo devices $CUDA_VISIBLE_DEVICES, shards $SLURM_SHARDS_ON_NODE'
    sort: true
    each: ["--gres=shard:1", "--gres=shard:2", "--gres=shard:5 --immediate", "--gres=gpu:1", "--gres=gpu:8 --immediate",
      -n2 --tres-per-task=gres/shard=2]
