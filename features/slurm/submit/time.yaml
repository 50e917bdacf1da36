title: A time limit is read in each of its formats
scheduler: slurm
covers: [sbatch, sbatch --time, sbatch --time-min]
pool: {like: plain}
witness: {run: sbatch-record --time=5 --wrap true | grep TimeLimit}
observe:
  - name: --time
    run: sbatch-record --time="$VALUE" --wrap true
    each: ["90", "1:01", "2:03:04", "1-2", "1-2:03", "1-02:03:04", "0", UNLIMITED, "-1", "0:99", "400-0", "1h", "1:2:3:4", "",
      "99999999999"]
  - name: --time-min
    run: sbatch-record $VALUE --wrap true
    each: [--time=60 --time-min=10, --time=10 --time-min=60, --time-min=1-0, --time-min=soon]
