title: A user chooses which limits a job takes along
scheduler: slurm
covers: [sbatch, sbatch --propagate, srun, srun --propagate]
pool: {like: plain}
steps:
  - run: ulimit -S -n 500 -s 4000 -t 5000; sbatch -Q -o out --propagate=STACK --wrap 'bash -c "ulimit -S -n -s -t"' && await-jobs
witness: {run: grep stack out}
observe:
  - {name: in a batch job, run: cat out}
  - name: in a step
    run: ulimit -S -n 500 -s 4000 -t 5000; srun $VALUE bash -c 'ulimit -S -n -s -t'
    each: [--propagate, --propagate=NONE, "--propagate=NOFILE,CPU", "--propagate=cpu,CPU", --propagate=WRONG]
