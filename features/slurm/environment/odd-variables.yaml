title: Long, empty and many-lined variables and shell functions reach a job whole
scheduler: slurm
covers: [sbatch, srun]
pool: {like: plain}
steps:
  - run: |
      cat > job <<'END'
      #!/bin/bash
      printf '%q\n' "${EMPTY-unset}" "$LINES_" "$ODD" "${#LONG}" "${DISPLAY-unset}" "${HOSTNAME}" "$TMPDIR"; greet; env | grep -c ^MANY_
      END
      chmod +x job; greet() { echo from a function; }; export -f greet; export MANY_{1..2000}=x
      export EMPTY= LINES_=$'a\nb' ODD='größe = "x" \ $y' LONG=$(printf %0100000d 1) DISPLAY=:7 TMPDIR=/tmp/alice.made
      sbatch -Q -o batch job && srun ./job > step 2>&1; await-jobs
witness: {run: grep function batch}
observe:
  - {name: what it saw, run: cat $VALUE, each: [batch, step]}
  - {name: a TMPDIR that cannot be made, run: TMPDIR=/nowhere/tmp srun printenv TMPDIR}
