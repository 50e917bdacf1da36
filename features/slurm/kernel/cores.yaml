title: A job is confined to its cores, and cannot take more
scheduler: slurm
covers: [srun, srun --cpus-per-task, srun --exact]
pool: {like: guest}
steps:
  - run: srun --cpus-per-task=2 sh -c 'echo "Given = $(nproc)"; echo "Taken = $(taskset -c 0-3 nproc)"' > out
witness: {run: grep Taken out}
observe:
  - {name: two cores, run: cat out}
  - {name: a part of the job, run: salloc -Q -n2 srun -n1 --exact taskset -c 0-3 nproc}
  - {name: its share, run: srun limits cpu.max cpu.weight}
