title: A step starts another step, and a job submits another job
scheduler: slurm
covers: [srun, srun --overlap, srun --preserve-env, sbatch]
pool: {like: wide}
witness: {run: srun echo ran | grep ran}
observe:
  - {name: a step in a step, run: srun -n1 srun --overlap printenv SLURM_STEP_ID}
  - name: the counts that a small step sees
    run: salloc -Q -N2 --ntasks-per-node=1 srun -N1 -n1 $VALUE printenv SLURM_NNODES SLURM_NTASKS
    each: ["", --preserve-env]
  - name: a job from a job
    run: |
      srun -n1 -c4 --mem=500 -J outer sbatch -Q -o inner --wrap 'env | grep -E "^SLURM_(CPUS|MEM|JOB_NAME|NTASKS|TRES)" | sort; srun echo ran'
      await-jobs; cat inner
