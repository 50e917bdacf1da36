title: salloc starts its shell on a node, in a step that leaves room for others
scheduler: slurm
covers: [salloc, srun]
pool: {like: stepmgr}
steps:
  - run: |
      cat > shell <<'END'
      #!/bin/bash
      { env | grep ^SLURM | sort > variables; hostname; srun printenv SLURM_STEP_ID; } > out 2>&1
      exit 3
      END
      chmod +x shell; script -qc 'SHELL=~/shell salloc -Q -w n2; echo status $?' /dev/null < <(sleep 20 2> /dev/null)
witness: {run: test -s variables}
observe:
  - {name: what the shell saw, run: cat out, keep: hosts}
  - {name: its variables, run: cat variables, ignore: SLURM_PTY_}
