title: A generic resource is asked for by name, type and count
scheduler: slurm
covers: [sbatch, sbatch --gres]
pool: {like: wide}
witness: {run: sbatch-record --gres=gpu --wrap true | grep gpu}
observe:
  - name: --gres
    run: sbatch-record --gres="$VALUE" --wrap true
    each: ["gpu:2", "gpu:large", "gpu:small:2,gpu:large:1", "gpu:1,gpu:2", "gpu:1,gpu:large:1", "gres/gpu:1", gpu=2, "gpu:0",
      "gpu:9", "gpu:large:5", "gpu:tiny:1", "gpu:-1", "gpu:", "GPU:1", "bandwidth:1G,scratch", "bandwidth:5G", "gpu:1,shard:1",
      none, unknown]
  - {name: the list of them, run: sbatch --gres=help}
