title: A list of dependencies shrinks as its jobs end, and one alternative is enough
scheduler: slurm
covers: [sbatch, sbatch --dependency]
pool: {like: wide}
steps:
  - run: |
      sbatch --parsable -H --wrap true > good; sbatch --parsable -H --wrap false > bad; sbatch --parsable -H --wrap true > held
      job() { sbatch -Q -J $1 --dependency="$2" --wrap true; }
      job both afterok:$(<good):$(<held); job failed-and afterok:$(<bad),afterok:$(<held); job failed-or "afterok:$(<bad)?afterok:$(<held)"
      job either "afterok:$(<good)?afterok:$(<held)"; job last afterany:$(<good):$(<bad)
      scontrol release $(<good),$(<bad) && await-jobs -n last,either
witness: {run: squeue --me -t completed -ho %j | grep either}
observe:
  - {name: the jobs, run: "squeue --me -t all -S i -o '%j|%T|%E'"}
