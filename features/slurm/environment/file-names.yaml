title: The patterns in a batch job's file names are filled in
scheduler: slurm
covers: [sbatch, sbatch --output, sbatch --error]
pool: {like: plain}
steps:
  - run: mkdir -p files; sbatch -Q -D files -J name --output="$ROW-$VALUE" --wrap true
    each: ["%j-%J-%A-%a", "%x-%u-%N-%n-%t-%s", "%3t-%20n-%4x", "100%%-%q-%", '\%j', "%r-%b", with space]
  - run: sbatch -Q -D files -J a/b --output=%x --error=%x.err --wrap true; await-jobs
witness: {run: ls files/1-*}
observe:
  - {name: the files, run: find files -type f, sort: true}
  - {name: in the records, run: "for id in $(squeue --me -t all -S i -ho %i); do scontrol show job $id | grep StdOut; done"}
