title: A dependency is a list of kinds and jobs, joined by and or by or
scheduler: slurm
covers: [sbatch, sbatch --dependency]
pool: {like: plain}
steps:
  - run: for name in a b; do sbatch --parsable -H --wrap true > $name; done
witness: {run: "sbatch-record --dependency=afterok:$(<a) --wrap true | grep afterok"}
observe:
  - name: --dependency, with A and B for two held jobs
    run: list=${VALUE//A/$(<a)}; sbatch-record --dependency="${list//B/$(<b)}" --wrap true
    each: [A, "A,B", "after:A+5:B", "afterok:A:B", "afterok:A:A", "afterok:A,afternotok:B", "afterok:A?afterany:B",
      "afterok:A,after:B?afterany:A", "aftercorr:A", "afterburstbuffer:A", "singleton,afterany:A", "afterok:A_1", "afterok:9",
      "afterany:9", "afterok:", "afterok:A,", "afterok:x", "before:A", "expand:A", ""]
