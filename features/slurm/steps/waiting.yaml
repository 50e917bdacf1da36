title: Steps that do not fit side by side run one after another
scheduler: slurm
covers: [srun, srun --exact]
pool: {like: wide}
steps:
  - run: |
      cat > job <<'END'
      #!/bin/bash
      srun -n1 -c2 --exact sh -c 'echo first starts >> order; await-files go; echo first ends >> order' &
      await-files order
      srun -n1 -c2 --exact sh -c 'echo second starts >> order' 2> second &
      sleep 1  # time in which the second must not start
      touch go; wait
      END
      sbatch -Q -N1 -c2 -o out job && await-jobs
    timeout: 90
witness: {run: grep second order}
observe:
  - {name: the order, run: cat order out}
