title: A site limits the steps of a job and the tasks on a node, and packs tasks
scheduler: slurm
covers: [srun, srun --overcommit, srun --distribution]
pool: {like: stepmgr}
witness: {run: srun echo ran | grep ran}
observe:
  - {name: too many steps, run: "salloc -Q sh -c 'while srun printenv SLURM_STEP_ID; do :; done'"}
  - {name: too many tasks, run: srun -N1 -n17 --overcommit true}
  - name: packing
    run: salloc -Q -N2 --ntasks-per-node=3 env -u SLURM_NTASKS_PER_NODE srun -n4 $VALUE printenv SLURM_STEP_TASKS_PER_NODE | uniq
    each: ["", --distribution=NoPack]
