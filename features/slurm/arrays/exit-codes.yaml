title: The tasks of an array end each in its own way
scheduler: slurm
covers: [sbatch, sbatch --array, sacct]
pool: {like: plain}
steps:
  - run: |
      sbatch --parsable --array=0-2 --wrap 'case $SLURM_ARRAY_TASK_ID in 0) srun true;; 1) exit 3;; 2) kill -9 $$;; esac' > id
      await-jobs
witness: {run: 'test $(sacct -n -j $(<id) -o state | grep -cE "COMPLETED|FAILED|CANCELLED") -ge 7'}
observe:
  - {name: the records, run: "sacct -P -j $(<id) -o jobid,jobname,state,exitcode,derivedexitcode"}
  - {name: one step of one task, run: "sacct -P -j $(<id)_0.0 -o jobid,state"}
