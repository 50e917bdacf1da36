title: A cancelled job gets SIGTERM first, and time to clean up
scheduler: slurm
covers: [scancel, sacct]
pool: {like: plain}
steps:
  - run: >-
      sbatch --parsable -o out --wrap 'trap "sleep 3; echo cleaned up; exit 5" TERM; touch up; while :; do sleep 1; done 2>
      /dev/null' > id
  - wait: {run: test -e up}
  - run: scancel $(<id)
witness: {run: sacct -n -j $(<id).batch -o state | grep -E 'CANC|FAIL'}
observe:
  - {name: its output, run: cat out, sort: true}
  - {name: its record, run: 'sacct -P -j $(<id) -o JobID,State,ExitCode'}
