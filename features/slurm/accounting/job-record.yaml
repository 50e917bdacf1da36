title: sacct has every field of a job and of its steps
scheduler: slurm
covers: [sacct]
pool: {like: plain}
steps:
  - run: >-
      sbatch --parsable -J rec -n2 -N1 -t5 --mem 100 --comment note --wckey key --wrap 'srun -J one true; srun -n1 sh -c "exit
      4"; exit 3' > id
witness: {run: sacct -nP -j $(<id) -o State | grep -c FAILED | grep 3}
observe:
  - {name: all fields, run: sacct -P -j $(<id) -o ALL}
  - {name: as JSON, run: sacct --json -j $(<id)}
  - name: the script and the environment, if kept
    run: sacct -j $(<id) $VALUE
    each: [-B, --env-vars]
