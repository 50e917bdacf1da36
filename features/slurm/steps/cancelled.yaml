title: A cancelled step ends alone, and its job goes on
scheduler: slurm
covers: [srun, scancel, sacct]
pool: {like: plain}
steps:
  - run: |
      cat > job <<'END'
      #!/bin/bash
      srun -J cancelled sh -c 'touch up; exec sleep 100' 2> said; echo "status $?"
      srun -J failed sh -c 'exit 4' 2> /dev/null; srun -J last echo goes on
      END
      sbatch --parsable -o out job > id && await-files up && scancel $(<id).0 && await-jobs
witness: {run: sacct -Xn -j $(<id) -o state | grep COMPLETED}
observe:
  - {name: its output, run: cat out}
  - {name: the notice, run: grep CANCELLED said}
  - {name: the records, run: "sacct -P -j $(<id) -o jobid,jobname,state,exitcode,derivedexitcode", mask: '(?<=by )\d+'}
