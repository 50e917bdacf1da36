title: An array runs no more tasks at once than its limit, which can be raised
scheduler: slurm
covers: [sbatch, sbatch --array, scontrol]
pool: {like: wide}
steps:
  - run: sbatch --parsable --array=1-4%1 --wrap 'touch up.$SLURM_ARRAY_TASK_ID; await-files go' > id && await-files up.1
witness: {run: squeue --me -ho %r | grep JobArrayTaskLimit}
observe:
  - {name: at first, run: "squeue --me -r -S i -o '%K %T'"}
  - {name: raising the limit, run: scontrol update job=$(<id) ArrayTaskThrottle=3 && await-files up.2 up.3, timeout: 90, mask: 'JOB\d+'}
  - {name: afterwards, run: "squeue --me -r -S i -o '%K %T'"}
  - {name: in the end, run: touch go; await-jobs; ls up.*}
