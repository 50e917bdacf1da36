title: A running task of an array is requeued alone
scheduler: slurm
covers: [sbatch, sbatch --array, scontrol]
pool: {like: wide}
steps:
  - run: sbatch --parsable --requeue --array=1-2 --wrap 'touch up.$SLURM_ARRAY_TASK_ID; await-files go' > id && await-files up.1 up.2
  - run: scontrol requeuehold $(<id)_1 && await-jobs -t completing
witness: {run: squeue --me -h -t pending | grep _}
observe:
  - {name: the tasks, run: "squeue --me -r -S i -O arraytaskid,state,restartcnt"}
  - {name: signalling the array, run: scancel --batch --signal=CONT --state=running $(<id)}
  - {name: when the other has ended, run: "touch go; await-jobs -t running,completing; squeue --me -t all -r -S i -o '%K|%T|%r'"}
