title: A job whose dependency can never be met stays or is cancelled, as it asks
scheduler: slurm
covers: [sbatch, sbatch --dependency, sbatch --kill-on-invalid-dep]
pool: {like: plain}
steps:
  - run: |
      sbatch --parsable -H -J first --wrap true > id
      sbatch -Q -J default --dependency=afterok:$(<id) --wrap true
      for answer in no yes; do sbatch -Q -J $answer --dependency=afterok:$(<id) --kill-on-invalid-dep=$answer --wrap true; done
      scancel $(<id) && await-jobs -n yes
    timeout: 90
witness: {run: squeue --me -ho %r | grep DependencyNeverSatisfied}
observe:
  - {name: the jobs, run: "squeue --me -t all -S i -o '%j|%T|%r|%E'"}
  - {name: submitted too late, run: "sbatch-record --dependency=$VALUE:$(<id) --wrap true", ignore: Dependency=, each: [afterok, afternotok]}
  - {name: a wrong answer, run: sbatch-record --kill-on-invalid-dep=maybe --wrap true}
