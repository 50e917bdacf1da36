title: Steps are queued without waiting, and swait waits for them
scheduler: slurm
covers: [srun, srun --async, srun --parsable, swait]
pool: {like: stepmgr}
requires: ">=26.05"
steps:
  - run: |
      cat > job <<'END'
      #!/bin/bash
      srun --async --parsable -o first sh -c 'await-files go; echo one'
      srun --async -o second echo two
      swait --timeout=1; echo "status $?"; touch go; swait; echo "status $?"; cat first second
      END
      sbatch -Q -o out job && await-jobs
witness: {run: grep status out}
observe:
  - {name: its output, run: cat out}
  - {name: outside a job, run: $VALUE, each: [srun --async true, swait, swait 9]}
