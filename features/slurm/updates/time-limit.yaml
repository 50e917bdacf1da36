title: A waiting job's time limit is set, raised and lowered
scheduler: slurm
covers: [scontrol]
pool: {like: managed}
sharing: busy
steps:
  - run: sbatch --parsable -H -t 100 --wrap true > id
witness: {run: squeue -h -j $(<id) | grep PD}
observe:
  - name: the owner sets
    run: changes job $(<id) scontrol update job $(<id) $VALUE
    each: [TimeLimit=90, TimeLimit=1:20:30, TimeLimit-=10, TimeLimit+=10, TimeLimit=200, TimeMin=5, TimeMin=500, TimeLimit=2,
           TimeLimit=soon, TimeLimit=]
  - name: root sets
    run: j=$(<~alice/id); changes job $j scontrol update job $j $VALUE
    user: root
    each: [TimeLimit=2-3, TimeLimit+=1:00:00, TimeLimit=-30, TimeLimit-=9-0, TimeLimit=UNLIMITED, TimeLimit+=5, TimeLimit=0,
           TimeMin=0]
