title: A heterogeneous batch job starts as a whole, and its script sees every component
scheduler: slurm
covers: [sbatch, srun, srun --het-group]
pool: {like: wide}
steps:
  - run: |
      cat > job <<'END'
      #!/bin/bash
      env | grep HET_ | sort > variables
      srun --het-group=0,1 --label printenv SLURM_PROCID | sort
      srun --het-group=0 printenv SLURM_CPUS_PER_TASK
      END
      sbatch -Q -o out -w n1 -c2 : -w n2 -n2 job && await-jobs
    timeout: 90
witness: {run: grep SLURM_HET_SIZE variables}
observe:
  - {name: its variables, run: cat variables}
  - {name: its step, run: cat out}
