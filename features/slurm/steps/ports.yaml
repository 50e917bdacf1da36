title: Steps are given ports from the site's range
scheduler: slurm
covers: [srun, srun --resv-ports]
pool: {like: wide}
witness: {run: srun --resv-ports=1 printenv SLURM_STEP_RESV_PORTS}
observe:
  - name: how many
    run: |
      srun -N1 $VALUE perl -le '$n += /(\d+)-(\d+)/ ? $2 - $1 + 1 : 1 for split /,/, $ENV{SLURM_STEP_RESV_PORTS}; print 0 + $n'
    each: [--resv-ports, --resv-ports -n2, --resv-ports=5, --resv-ports=0, --resv-ports=-1, --resv-ports=2000]
