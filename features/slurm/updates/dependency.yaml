title: A waiting job's dependency is replaced and removed
scheduler: slurm
covers: [scontrol]
pool: {like: managed}
steps:
  - run: sbatch --parsable -H --wrap true > first; sbatch --parsable -H --wrap true > second; sbatch --parsable -H --wrap true > id
witness: {run: squeue -h -j $(<id) | grep PD}
observe:
  - name: setting
    run: a=$(<first) b=$(<second) j=$(<id); eval changes job $j scontrol update job $j "Dependency=$VALUE"
    each: [afterok:$a, afterany:$a:$b, 'afterok:$a,afternotok:$b', 'afterok:$a?after:$b+5', afterok:$a:$a, singleton, $a,
           afterok:$j, afterok:1, before:$a, '0', aftercorr:$b]
  - {name: a circle, run: scontrol update job $(<first) Dependency=afterok:$(<id)}
  - name: without it the job runs
    run: scontrol update job $(<id) Dependency= && scontrol release $(<id) && await $(<id) COMPLETED
