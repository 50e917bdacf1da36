title: srun exports everything, nothing or a list
scheduler: slurm
covers: [srun, srun --export]
pool: {like: plain}
witness: {run: A=1 srun printenv A}
observe:
  - name: --export
    run: A=1 B=2 SLURM_MINE=3 srun --export="$VALUE" /usr/bin/env | grep -E '^([A-C]|HOME|PATH|SLURM_MINE|SLURM_EXPORT_ENV)='
    sort: true
    each: [ALL, NONE, A, "A,C=new", "ALL,A=changed,C=new", "A=x,A=y", "C='a,b'", C=, UNSET, "NONE,A", ""]
