title: Each kind of dependency is met or not by a job that succeeds, fails or is cancelled
scheduler: slurm
covers: [sbatch, sbatch --dependency]
pool: {like: plain}
steps:
  - run: |
      sbatch --parsable -H --wrap true > good; sbatch --parsable -H --wrap false > bad; sbatch --parsable -H --wrap true > cancelled
      for kind in afterok afternotok afterany; do for job in good bad cancelled; do
        sbatch -Q -J $kind-$job --dependency=$kind:$(<$job) --wrap true
      done; done
      scancel $(<cancelled) && scontrol release $(<good),$(<bad)
witness: {run: '! squeue --me -ho %r | grep -v DependencyNeverSatisfied', timeout: 60}
observe:
  - {name: the jobs, run: "await-jobs -t completing; squeue --me -t all -S i -o '%j|%T|%r|%E'"}
