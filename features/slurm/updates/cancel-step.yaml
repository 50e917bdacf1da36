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
witness: {run: sacct -n -j $(<id).batch -o state | grep -E 'CANC|FAIL'}
observe:
  - {name: its output, run: cat out, sort: true}
  - {name: its record, run: 'sacct -P -j $(<id) -o JobID,State,ExitCode,DerivedExitCode'}
