title: Cancelling a step leaves its job running, and the record says who cancelled
scheduler: slurm
covers: [scancel, sacct]
pool: {like: managed}
sharing: busy
steps:
  - run: sbatch --parsable -o out --wrap 'srun sh -c "touch up; exec sleep 600"; echo Status=$?; exec sleep 600' > id
  - wait: {run: test -e up}
  - run: scancel $(<id).0
  - wait: {run: grep Status out}
  - {run: scancel $(<~alice/id), user: root}
witness:
  - run: squeue -h -t all -j $(<id) -o %T | grep -x CANCELLED
  - run: sacct -nX -j $(<id) -o state | grep CANCELLED
observe:
  - {name: its output, run: cat out, sort: true}
  - {name: its record, run: 'sacct -P -j $(<id) -o JobID,State,ExitCode,DerivedExitCode | grep -v batch'}
