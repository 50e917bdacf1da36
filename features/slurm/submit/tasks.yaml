title: Tasks and CPUs add up to a request, or are refused
scheduler: slurm
covers: [sbatch, sbatch --ntasks, sbatch --cpus-per-task, sbatch --ntasks-per-node, sbatch --mincpus, sbatch --overcommit]
pool: {like: plain}
sharing: idle
witness: {run: sbatch-record --ntasks=2 --wrap true | grep NumTasks=2}
observe:
  - name: the request
    run: sbatch-record $VALUE --wrap true
    each: [--ntasks=5, --ntasks=13, --ntasks=0, --ntasks=1.5, --cpus-per-task=4, --cpus-per-task=5, --cpus-per-task=0, -n3 -c3,
      --ntasks-per-node=2 -N2, --ntasks-per-node=2 -n5, --ntasks-per-node=2 -n5 -N2, --ntasks-per-node=2 -N1-3,
      --ntasks-per-node=5, --mincpus=3, --mincpus=5, --mincpus=2 -c3, --overcommit -n20 -N1, --overcommit -n600 -N1,
      --overcommit -n8 -c2 -N2]
