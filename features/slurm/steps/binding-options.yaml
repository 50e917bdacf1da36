title: Bindings are checked and handed on, also where no plugin applies them
scheduler: slurm
covers: [srun, srun --cpu-bind, srun --mem-bind]
pool: {like: wide}
witness: {run: srun --cpu-bind=none echo ran | grep ran}
observe:
  - name: the binding
    run: srun $VALUE sh -c 'env | grep _BIND | sort'
    each: [--cpu-bind=cores, "--cpu-bind=verbose,map_cpu:0*2,1", "--cpu-bind=mask_cpu:0x3", --cpu-bind=map_cpu,
      "--cpu-bind=map_cpu:x", --cpu-bind=tight, --cpu-bind=help, "--mem-bind=verbose,local", "--mem-bind=mask_mem:z",
      --cpu-bind=cores --hint=nomultithread]
