title: A site keeps some limits back, passes the nice value on, and appends to files
scheduler: slurm
covers: [sbatch, sbatch --open-mode, srun, srun --propagate]
pool: {like: hooks}
steps:
  - run: |
      ulimit -S -n 500 -s 4000; echo earlier | tee appended truncated
      nice -n 5 sbatch -Q -o appended --wrap 'bash -c "ulimit -S -n -s; nice"'
      sbatch -Q -o truncated --open-mode=truncate --wrap 'echo later'; await-jobs
witness: {run: grep stack appended}
observe:
  - {name: the files, run: cat appended truncated}
  - {name: a step that asks for a limit, run: ulimit -S -n 500; nice -n 3 srun --propagate=NOFILE bash -c 'ulimit -n; nice'}
