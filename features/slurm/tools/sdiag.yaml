title: sdiag reports the scheduler's counters, and the daemons say how they are
scheduler: slurm
covers: [scontrol, sdiag]
pool: {like: managed}
steps:
  - run: sbatch --parsable --wrap true > id
witness: {run: await $(<id) COMPLETED}
observe:
  - name: its sections
    run: >-
      sdiag $VALUE | sed -E '/^Remote Procedure Call statistics by message/q' | grep -oE '^[A-Z][A-Za-z ]+[a-z]' | sed 's/ at
      .*\| since .*\| for .*//'
    each: [--all, --sort-by-time]
  - name: this user's calls
    run: sdiag | grep -E '^\s+alice ' | sed -E 's/([(:]) *[0-9]+/\1#/g'
  - {name: a mistake, run: sdiag --colour}
  - {name: slurmd, run: scontrol show slurmd | grep -vE 'Actual|Active|PID|msg', node: n3}
  - name: the daemons here
    run: scontrol show daemons
  - {name: the controller as JSON, run: scontrol --json ping}
