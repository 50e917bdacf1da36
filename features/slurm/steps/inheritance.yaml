title: A step without options takes its shape from the job's
scheduler: slurm
covers: [srun, sbatch, sbatch --ntasks-per-node, sbatch --cpus-per-task, sbatch --tres-per-task, sbatch --threads-per-core,
  sbatch --overcommit]
pool: {like: wide}
steps:
  - run: |
      cat > job <<'END'
      #!/bin/bash
      srun bash -c '[ $SLURM_PROCID != 0 ] || env | grep -E "^SLURM_(STEP_TASKS_PER_NODE|CPUS_|TRES_PER_TASK|DISTRIBUTION)" | sort'
      END
  - run: sbatch -Q -o out.$ROW $VALUE job
    each: &requests [-N2 --ntasks-per-node=2, -N1 -n2 --cpus-per-task=3, -N1 --tres-per-task=cpu=4, -N1 -n2 --threads-per-core=1,
      -N1 -n5 --overcommit, -N2 -n3 --ntasks-per-node=2 -m cyclic]
  - run: await-jobs
witness: {run: grep SLURM out.1}
observe:
  - {name: the step, run: cat out.$ROW, each: *requests}
