title: A step takes some of its job's nodes, by place, by name or by leaving others out
scheduler: slurm
covers: [srun, srun --relative, srun --nodelist, srun --exclude, srun --nodefile, srun --nodes]
pool: {like: wide}
steps:
  - run: salloc --no-shell -N3 && squeue --me -ho %i > id; echo n3 > hosts
witness: {run: srun --jobid=$(<id) -N3 hostname | grep n3}
observe:
  - name: its nodes
    run: srun --jobid=$(<id) $VALUE hostname
    keep: hosts
    sort: true
    each: [--relative=1 --nodes=2, --relative=2 --nodes=1, --relative=2 --nodes=2, --relative=5 --nodes=1,
      --relative=1 --nodelist=n1, --nodelist=n2 --nodes=1, "--nodelist=n[2-3]", --nodelist=n9, "--exclude=n[1-2] --nodes=1",
      "--exclude=n[1-3]", --nodefile=hosts --nodes=1, --nodes=4, --nodes=2-5]
