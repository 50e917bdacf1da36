title: A job that manages its own steps runs, lists, signals and counts them
scheduler: slurm
covers: [srun, srun --stepmgr, sbatch, sbatch --stepmgr, sbatch --resv-ports]
pool: {like: stepmgr}
steps:
  - run: |
      cat > job <<'END'
      #!/bin/bash
      srun --stepmgr -l printenv SLURM_NODEID | sort
      srun -N1 -n1 -r1 -J long sh -c 'touch up; exec sleep 100' 2> /dev/null; echo "status $?"
      END
      sbatch --parsable --stepmgr --resv-ports=4 -w n[1-2] -o out job > id && await-files up
witness: {run: scontrol show step $(<id).1 | grep long}
observe:
  - {name: its steps, run: "squeue ${VALUE/ID/$(<id)} -o '%i|%j|%N'", keep: hosts, sort: true, each: [--steps --jobs=ID, --steps=ID.1]}
  - {name: one of them, run: scontrol show step $(<id).1, ignore: ResvPorts}
  - {name: from outside, run: srun --jobid=$(<id) --overlap -N1 -n1 printenv SLURM_STEP_ID}
  - {name: cancelling it, run: scancel $(<id).1 && await-jobs && cat out}
