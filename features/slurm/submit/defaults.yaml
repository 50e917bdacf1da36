title: A held job without options has the cluster's defaults
scheduler: slurm
covers: [sbatch, sbatch --hold]
pool: {like: plain}
steps:
  - run: sbatch --hold --wrap true && squeue --me -ho %i > id
witness: {run: squeue --me -ho %r | grep JobHeldUser}
observe:
  - {name: the job, run: scontrol --details show job $(<id)}
  - {name: the script that was made for it, run: scontrol write batch_script $(<id) -}
  - {name: as JSON, run: scontrol --json show job $(<id), ignore: '^meta|last_|allocating_node_sid|sluid'}
