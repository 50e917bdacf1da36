title: A site's scripts run around srun and around each task, unless the user has others
scheduler: slurm
covers: [srun, srun --prolog]
pool: {like: hooks}
steps:
  - run: srun -w n1 printenv SLURM_JOB_ID > id && srun --prolog=none printenv SLURM_JOB_ID > without && await-jobs
witness: {run: test -s /home/hooks/$(<id).task-epilog}
observe:
  - {name: its environment, run: cat /home/hooks/$(<id).$VALUE, each: [srun-prolog, srun-epilog, task-prolog, task-epilog]}
  - {name: without srun's prolog, run: ls /home/hooks/$(<without).s*}
