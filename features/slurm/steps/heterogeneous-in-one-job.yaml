title: A step with several components can be made inside an ordinary job
scheduler: slurm
covers: [srun, salloc]
pool: {like: wide}
witness: {run: salloc -N2 srun echo ran | grep ran}
observe:
  - name: the step
    run: salloc -Q -N2 --ntasks-per-node=2 srun -l $VALUE
    sort: true
    each: ["-N1 -n1 echo one : -N1 -n2 echo two", "-N1 -n1 printenv SLURM_HET_SIZE : -N1 -n1 printenv SLURM_PROCID",
      "-N2 true : -N1 true", "-N1 -n1 true : -N1 -n1 false", --het-group=1 true]
