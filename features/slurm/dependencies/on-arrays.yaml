title: A job depends on a whole array, on one task, or task by task
scheduler: slurm
covers: [sbatch, sbatch --dependency, sbatch --array]
pool: {like: wide}
steps:
  - run: |
      id=$(sbatch --parsable -H -J first --array=1-3 --wrap 'test $SLURM_ARRAY_TASK_ID != 2')
      job() { sbatch -Q -J "$@" --wrap true; }
      job all-ok --dependency=afterok:$id; job any-failed --dependency=afternotok:$id; job all-ended --dependency=afterany:$id
      job good-task --dependency=afterok:${id}_1; job bad-task --dependency=afterok:${id}_2; job each --array=1-3 --dependency=aftercorr:$id
      scontrol release $id
witness: {run: '! squeue --me -ho %r | grep -v DependencyNeverSatisfied', timeout: 60}
observe:
  - {name: the jobs, run: "await-jobs -t completing; squeue --me -t all -r -S j,i -o '%j|%K|%T|%r'"}
