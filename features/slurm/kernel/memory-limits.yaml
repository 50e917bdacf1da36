title: A job gets the memory that it asks for as its limit, and no swap
scheduler: slurm
covers: [srun, srun --mem, srun --mem-per-cpu, srun --mem-per-gpu]
pool: {like: guest}
steps:
  - run: srun --mem=100 limits memory.max memory.high memory.swap.max memory.oom.group > out
witness: {run: grep -P 'job.memory.max = \d' out}
observe:
  - {name: the limits, run: cat out}
  - name: asking for
    run: srun $VALUE limits memory.max
    each: [-c2 --mem-per-cpu=50, -G1 --mem-per-gpu=70, --mem=1]
  - {name: a step's own, run: salloc -Q --mem=100 srun --mem=40 limits memory.max}
  - {name: a step that asks for more than its job, run: salloc -Q --mem=100 srun --mem=101 true}
