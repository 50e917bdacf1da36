title: Users may lower a job's priority, and only root may raise it
scheduler: slurm
covers: [scontrol, squeue]
pool: {like: managed}
sharing: busy
steps:
  - run: sbatch --parsable -p closed --wrap true > id
witness: {run: await $(<id) PartitionDown}
observe:
  - name: the owner sets
    run: scontrol update job $(<id) $VALUE; echo Status=$?; squeue -h -j $(<id) -o 'Priority=%Q Nice=%y'
    each: [Nice=10, Nice, Nice=5, Nice=-5, Nice=9999999999, Nice=0, Priority=5000, Priority=50, SiteFactor=5]
    keep: [usage]
  - name: root sets
    run: j=$(<~alice/id); scontrol update job $j $VALUE; echo Status=$?; squeue -h -j $j -o 'Priority=%Q Nice=%y'
    user: root
    each: [Priority=5000, Nice=-20, Priority=-1, Priority=0]
    keep: [usage]
  - {name: top, run: scontrol top $(<id)}
