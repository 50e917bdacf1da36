title: A dependency can be changed, but not into a circle
scheduler: slurm
covers: [sbatch, sbatch --dependency, scontrol]
pool: {like: plain}
steps:
  - run: |
      sbatch --parsable -H --wrap true > a; sbatch --parsable -H --dependency=afterok:$(<a) --wrap true > b
      sbatch --parsable -H --dependency=afterany:$(<b) --wrap true > c; sbatch --parsable -H --wrap true > d
witness: {run: squeue --me -ho %E | grep afterany}
observe:
  - name: A is to depend on
    run: |
      list=${VALUE//A/$(<a)}; list=${list//B/$(<b)}; list=${list//C/$(<c)}
      scontrol update job=$(<a) dependency="${list//D/$(<d)}"; echo "status $?"; squeue -j $(<a) -ho %E
    each: ["afterok:A", "afterok:B", "after:C", "afterok:D", "afterok:D?afterok:C", nonsense, "", singleton, "0"]
