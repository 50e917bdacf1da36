title: A waiting job's nodes, tasks and CPUs are changed
scheduler: slurm
covers: [scontrol]
pool: {like: managed}
steps:
  - run: sbatch --parsable -H --wrap true > id
witness: {run: squeue -h -j $(<id) | grep PD}
observe:
  - name: in turn
    run: changes job $(<id) scontrol update job $(<id) $VALUE
    each: [NumTasks=4, NumNodes=2, NumNodes=1-2, CPUsPerTask=2, NumCPUs=12, NumCPUs=8-16, MinCPUsNode=3, TasksPerNode=2,
           ReqNodes=1, ReqProcs=2, NumTasks=1]
  - name: on a new job
    run: j=$(sbatch --parsable -H -n2 --wrap true); changes job $j scontrol update job $j $VALUE
    each: [NumNodes=2-1, NumNodes=0, NumNodes=9, NumNodes=1k, NumCPUs=0, NumCPUs=4-2, NumTasks=-1, CPUsPerTask=0,
           CPUsPerTask=99999, NumNodes=2 NumTasks=6 CPUsPerTask=3]
