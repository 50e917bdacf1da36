title: A step cannot be put into a job that waits, has ended or is somebody else's
scheduler: slurm
covers: [srun, srun --jobid]
pool: {like: plain}
steps:
  - run: sbatch --parsable -H --wrap true > waiting; srun printenv SLURM_JOB_ID > ended; await-jobs -t running,completing
  - run: salloc --no-shell -t2 -J alice && squeue -n alice -ho %i > /tmp/alice.foreign
    user: bob
witness: {run: test -s /tmp/alice.foreign}
observe:
  - {name: the job, run: srun --jobid=$(<$VALUE) echo ran, each: [waiting, ended, /tmp/alice.foreign]}
  - {name: its owner ends it, run: scancel -n alice, user: bob}
