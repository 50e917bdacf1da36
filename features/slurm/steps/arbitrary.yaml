title: A list of hosts puts each task where the user wants it
scheduler: slurm
covers: [srun, srun --distribution, srun --nodelist]
pool: {like: wide}
steps:
  - run: printf 'n3\nn1\nn3\nn2\n' > hosts; printf 'n2*2\nn1\n' > repeated
witness: {run: srun --distribution=arbitrary --nodelist=n2 hostname | grep n2}
observe:
  - name: the node of each task
    run: set -o pipefail; env $VALUE -l --distribution=arbitrary hostname | sort -n | xargs
    keep: hosts
    each: ["srun --nodelist=n2,n1,n2", SLURM_HOSTFILE=hosts srun, SLURM_HOSTFILE=hosts srun -n2, SLURM_HOSTFILE=hosts srun -n5,
      srun --nodelist=./repeated, SLURM_HOSTFILE=missing srun, srun -n2, "srun --nodelist=n1,n2 -N1"]
