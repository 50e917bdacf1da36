title: CPUs and memory follow the GPUs, by request or by a partition's defaults
scheduler: slurm
covers: [sbatch, sbatch --cpus-per-gpu, sbatch --mem-per-gpu, srun, srun --cpus-per-gpu, srun --mem-per-gpu]
pool: {like: wide}
witness: {run: srun -p gpu --gpus=1 printenv SLURM_CPUS_ON_NODE}
observe:
  - name: what the job gets
    run: srun -N1 -n1 $VALUE sh -c 'scontrol show job $SLURM_JOB_ID | grep -E "TRES=|PerTres"; echo SLURM_CPUS_ON_NODE=$SLURM_CPUS_ON_NODE'
    ignore: SubmitLine
    each: [--gpus=2 --cpus-per-gpu=3 --mem-per-gpu=1G, --gpus=2 -p gpu, --gpus=1 -p gpu -c2 --mem=50, -p gpu]
  - name: the request
    run: sbatch-record $VALUE --wrap true
    each: [--cpus-per-gpu=2, --gpus=1 --cpus-per-gpu=2 -c2, --gpus=1 --cpus-per-gpu=49, --gpus=1 --cpus-per-gpu=0,
      --mem-per-gpu=1G, --gpus=1 --mem-per-gpu=1G --mem=1G, --gpus=1 --mem-per-gpu=70G]
