title: Memory and disk are asked for with units, by node or by CPU
scheduler: slurm
covers: [sbatch, sbatch --mem, sbatch --mem-per-cpu, sbatch --tmp, sbatch --mem-update]
pool: {like: wide}
witness: {run: sbatch-record --mem=1G --wrap true | grep MinMemoryNode}
observe:
  - name: the request
    run: sbatch-record $VALUE --wrap true
    each: [--mem=1500, --mem=2g, --mem=2GB, --mem=1500K, --mem=0, --mem=1T, --mem=1.5G, --mem=-1, --mem=1X, --mem=1G -N2,
      --mem-per-cpu=300 -c4, --mem-per-cpu=0, --mem-per-cpu=40G -c4, --mem=1G --mem-per-cpu=1G, --mem-per-cpu=600 -p short,
      --mem=1000 -p short, --tmp=500, --tmp=2G, --tmp=much, "--mem=1G --mem-update=20@5", --mem-update=20]
