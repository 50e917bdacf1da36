title: Each task reads a file of its own
scheduler: slurm
covers: [srun, srun --input]
sharing: none
pool: {workers: 1, with: shared-home}
steps:
  - run: echo zero > in.0; echo one > in.1
witness: {run: srun --input=in.0 cat | grep zero}
observe:
  - {name: what they read, run: srun -n2 --input=in.%t $VALUE cat, sort: true, each: ["", --label]}
