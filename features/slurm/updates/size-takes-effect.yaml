title: A job that was changed while it waited runs as it was changed
scheduler: slurm
covers: [scontrol, sacct]
pool: {like: managed}
steps:
  - run: >-
      mkdir new; echo hello > in; sbatch --parsable -H -t 9 --wrap 'env | grep -E
      "^SLURM_(JOB_(NAME|NUM|CPUS|PART)|NT|NPROCS|CPUS_|MEM|TASKS|TRES)" | sort; pwd; cat; srun echo task; echo e >&2' > id
  - run: scontrol update job $(<id) NumNodes=2 NumTasks=4 CPUsPerTask=2 MinMemoryNode=200 Name=renamed Partition=short
  - run: scontrol update job $(<id) WorkDir=$HOME/new StdOut=$HOME/%x.out
  - {run: scontrol update job $(<id) StdErr=$HOME/%x.err StdIn=$HOME/in, may_fail: true}
  - run: scontrol release $(<id)
witness: {run: await $(<id) 'COMPLETED|FAILED'}
observe:
  - {name: its files, run: tail -v -n 30 *.out *.err; ls new}
  - {name: its record, run: 'sacct -XP -j $(<id) -o JobName,Partition,ReqTRES,AllocTRES,ReqMem,WorkDir,StdOut,StdErr,StdIn'}
