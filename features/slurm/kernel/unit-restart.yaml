title: A job outlives a restart of slurmd's unit, and keeps its limit
scheduler: slurm
covers: [sbatch, squeue]
pool: {like: guest}
steps:
  - run: sbatch -Q --mem=32 -o out --wrap 'touch began; await-files go; limits memory.max; fill 100M'
  - wait: {run: test -e began, node: n1}
  - {restart: slurmd, node: n1}
  - wait: {run: srun true}
  - {run: touch go, node: n1}
witness: {run: await-jobs}
observe:
  - {name: its output, run: grep memory.max out, node: n1}
  - {name: the job, run: 'squeue --me -t all -n wrap -O State,Reason,RestartCnt'}
  - {name: the unit, run: 'systemctl show slurmd -p ActiveState,Result,NRestarts', node: n1}
