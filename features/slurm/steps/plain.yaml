title: srun makes its own allocation, and its step is accounted for
scheduler: slurm
covers: [srun, srun --nodes, srun --ntasks, srun --label, srun --job-name, sacct]
pool: {like: plain}
steps:
  - run: srun --nodes=2 --ntasks=2 --label --job-name=pair printenv SLURM_NODEID | sort > out; squeue --me -t all -ho %i > id
witness: {run: sacct -n -j $(<id).0 -o state | grep COMPLETED}
observe:
  - {name: its output, run: cat out}
  - {name: the job, run: await-jobs; scontrol show job $(<id), ignore: AccrueTime}
  - {name: the records, run: "sacct -P -j $(<id) -o jobid,jobname,state,ntasks,nnodes,alloctres,submitline"}
