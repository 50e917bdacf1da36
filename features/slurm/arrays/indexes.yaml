title: An array's indexes are ranges, lists and steps, with a limit on how many run
scheduler: slurm
covers: [sbatch, sbatch --array]
pool: {like: plain}
witness: {run: sbatch-record --array=1-3 --wrap true | grep ArrayTaskId}
observe:
  - name: --array
    run: sbatch-record --array="$VALUE" --wrap true
    each: ["0", "0,6,16-32", "0-15:4", "1-3:9", "1-9%2", "1-9:2%3", "3,1,2", "1,1", "1-5,3-7", "[1-3]", "0-1000", "1001", "5-1",
      "1-5:0", "1-5%0", "1-5%x", "-1", "1,", a-c, ""]
