title: A job that has ended cannot be held, suspended or resized
scheduler: slurm
covers: [scontrol, scancel]
pool: {like: managed}
sharing: busy
steps:
  - run: sbatch --parsable --wrap 'exit 3' > id
witness: {run: await $(<id) FAILED}
observe:
  - name: trying
    run: j=$(<id); eval changes job $j $VALUE
    each: [scontrol update job $j TimeLimit=5, scontrol update job $j Comment=late, scontrol hold $j, scontrol release $j,
           scontrol notify $j hello, scancel $j, scancel -v $j, scancel -s USR1 $j, scontrol wait_job $j]
  - {name: suspending, run: scontrol suspend $(<~alice/id), user: root}
  - {name: it can be requeued, run: scontrol requeuehold $(<id) && scontrol show job $(<id)}
