title: A dry run says where and when a job would start, and submits nothing
scheduler: slurm
covers: [sbatch, sbatch --test-only, srun, srun --test-only]
pool: {like: plain}
sharing: idle
witness: {run: sbatch --test-only --wrap true 2>&1 | grep 'to start'}
observe:
  - name: sbatch
    run: sbatch --test-only $VALUE --wrap true
    keep: hosts
    each: [-n5, -N2 --exclusive, -N4, --gpus=3, --begin=2035-01-01, --hold, --array=1-3, --mem=5G, "-n1 : -n2", -M batchlab]
  - {name: srun, run: srun --test-only $VALUE true, keep: hosts, each: [-N3 -c2, -c5]}
  - {name: the queue, run: squeue --me -h}
