title: A site cancels jobs whose dependency failed, down the chain, unless they opt out
scheduler: slurm
covers: [sbatch, sbatch --dependency, sbatch --kill-on-invalid-dep]
pool: {like: hooks}
steps:
  - run: |
      first=$(sbatch --parsable -H -J first --wrap false); second=$(sbatch --parsable -J second --dependency=afterok:$first --wrap true)
      sbatch -Q -J spared --dependency=afterok:$first --kill-on-invalid-dep=no --wrap true
      sbatch -Q -J third --dependency=afterok:$second --wrap true; sbatch -Q -J cleanup --dependency=afternotok:$second --wrap true
      scontrol release $first && await-jobs -n third,cleanup
    timeout: 90
witness: {run: squeue --me -t cancelled -ho %j | grep second}
observe:
  - {name: the jobs, run: "squeue --me -t all -S i -o '%j|%T|%r|%E'"}
