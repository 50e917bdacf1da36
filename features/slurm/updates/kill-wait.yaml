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
witness:
  - run: squeue -h -t all -j $(<id) -o %T | grep -x CANCELLED
  - run: sacct -nX -j $(<id) -o state | grep CANCELLED
observe:
  - {name: its output, run: cat out, sort: true}
  - {name: its record, run: 'sacct -XP -j $(<id) -o JobID,State'}
