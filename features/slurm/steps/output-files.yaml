title: A step's output goes to one file, or to one for each task or node
scheduler: slurm
covers: [srun, srun --output, srun --error, srun --open-mode]
pool: {like: plain}
witness: {run: srun --output=first echo ran && grep ran first}
observe:
  - name: the files
    run: |
      mkdir $ROW; cd $ROW; echo earlier > old
      srun -N1 -n2 $VALUE sh -c 'echo out $SLURM_PROCID; echo err $SLURM_PROCID >&2'; echo "status $?"; grep -r . .
    sort: true
    mask: 'JOB\d+'
    each: [--output=old, --output=old --open-mode=append, "--output=o.%t --error=e.%2t", "--output=%J-%s-%n-%N-%u-%x",
      --output=none, --output=1 --error=0, --error=old, "--output=new/folder/o.%t", --output=/nowhere/o, --open-mode=sideways]
