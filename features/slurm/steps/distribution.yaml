title: Tasks are laid out over nodes in blocks, in turn or in planes
scheduler: slurm
covers: [srun, srun --distribution, srun --jobid, salloc]
pool: {like: wide}
steps:
  - run: salloc --no-shell -N3 --ntasks-per-node=4 && squeue --me -ho %i > id
witness: {run: srun --jobid=$(<id) -n1 -N1 echo ran | grep ran}
observe:
  - name: the node of each task
    run: set -o pipefail; srun --jobid=$(<id) -l --distribution=$VALUE printenv SLURM_NODEID | sort -n | xargs
    each: [block -n7, cyclic -n7, plane=2 -n8, "block,Pack -n6", "block,NoPack -n6", "cyclic:block -n4 -N2", plane -n4,
      sideways]
