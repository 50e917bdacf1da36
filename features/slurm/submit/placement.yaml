title: Features and switches decide where a job and its script run
scheduler: slurm
covers: [sbatch, sbatch --constraint, sbatch --prefer, sbatch --batch, sbatch --switches]
pool: {like: wide}
sharing: idle
steps:
  - run: sbatch -o out.$ROW $VALUE --wrap 'echo "$SLURM_JOB_NODELIST, the script on $SLURMD_NODENAME at $SLURM_TOPOLOGY_ADDR"'
    each: ["--constraint=red&fast", "--constraint=[rack1|rack2] -N2", --constraint=fast --prefer=blue,
      "--constraint=[red*1&blue*1] -N2 -x n1", "--constraint=red|blue -N3 --batch=blue", --switches=1 -N2,
      "--constraint=red|blue&fast -N2"]
  - run: await-jobs
witness: {run: grep script out.1}
observe:
  - {name: the nodes, run: grep . out.*, keep: hosts}
