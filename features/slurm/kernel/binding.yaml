title: Tasks are bound to the cores that the user names
scheduler: slurm
covers: [srun, srun --cpu-bind]
pool: {like: guest}
sharing: idle
steps:
  - run: srun -n4 -l --cpu-bind=cores grep Cpus_allowed_list /proc/self/status > out
witness: {run: grep Cpus_allowed_list out}
observe:
  - {name: by core, run: cat out, sort: true}
  - name: binding
    run: srun -n2 -c2 -l --cpu-bind=$VALUE grep Cpus_allowed_list /proc/self/status
    each: ['map_cpu:3,1', 'mask_cpu:0x3,0xc', none, 'map_cpu:9']
    sort: true
