title: Single tasks and ranges of a waiting array are cancelled
scheduler: slurm
covers: [sbatch, sbatch --array, scancel]
pool: {like: plain}
steps:
  - run: sbatch --parsable -H --array=1-20 --wrap true > id
witness: {run: squeue --me -rh | grep _20}
observe:
  - name: cancelling
    run: scancel "$(<id)_$VALUE"; echo "status $?"; squeue --me -ho %K
    each: ["1", "[3-5]", "[7,9]", "[10-16:2]", "20", "[4-6]", "99", "[5-3]", x, "*"]
