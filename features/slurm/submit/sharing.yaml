title: A job says whether it shares its nodes, and which cores it leaves to the system
scheduler: slurm
covers: [sbatch, sbatch --exclusive, sbatch --oversubscribe, sbatch --core-spec, sbatch --thread-spec]
pool: {like: plain}
witness: {run: sbatch-record --exclusive --wrap true | grep -iE 'OverSubscribe|Exclusive'}
observe:
  - name: the request
    run: sbatch-record $VALUE --wrap true
    each: [--exclusive, --exclusive=user, --exclusive=mcs, --exclusive=topo, --exclusive=all, --exclusive -N2 --mem=0,
      --oversubscribe, --oversubscribe --exclusive, --core-spec=1, --core-spec=4, --core-spec=-1, --thread-spec=1,
      --core-spec=1 --thread-spec=1]
