title: A batch job that passes its memory is killed
scheduler: slurm
covers: [sbatch, sbatch --mem, sacct]
pool: {like: guest}
steps:
  - run: sbatch --parsable -o out --mem=32 --wrap 'fill 100M; echo "Status = $?"' > id && await-jobs
witness: {run: sacct -nX -o State%20 | grep -E 'OUT_OF_MEMORY|COMPLETED|FAILED'}
observe:
  - {name: its output, run: cat out, node: n1}
  - {name: the queue, run: squeue --me -t all -o '%T %r'}
  - {name: the record, run: 'sacct -P -o JobID,State,ExitCode,DerivedExitCode,ReqMem'}
