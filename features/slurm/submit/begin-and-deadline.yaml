title: A start time and a deadline are read in each of their formats
scheduler: slurm
covers: [sbatch, sbatch --begin, sbatch --deadline]
pool: {like: plain}
witness: {run: sbatch-record --begin=2035-02-03 --wrap true | grep 2035-02-03}
observe:
  - name: --begin
    run: sbatch-record --begin="$VALUE" --wrap true
    each: ["2035-02-03T04:05", "2035-02-03T04:05:06", "02/03/35", "020335", "02/03/35-16:00", "2035-02-03teatime", now+2weeks,
      "2035-02-30", "2035-13-01", "25:00", now+1fortnight, someday]
  - name: --deadline
    run: sbatch-record $VALUE --wrap true
    each: [--deadline=2036-01-02 --time=60, --deadline=2036-01-02 --time=2-0, --deadline=2036-01-02 --time=2-0 --time-min=5,
      --deadline=2036-01-02, --deadline=2035-01-01 --time=1, --deadline=2001-01-01, --deadline=never]
