title: Only some fields of a running job can be changed
scheduler: slurm
covers: [scontrol, squeue]
pool: {like: managed}
sharing: busy
steps:
  - run: sbatch --parsable -t 30 --wrap 'srun sleep 600' > id
witness: {run: squeue -h -s -j $(<id) | grep -F .0}
observe:
  - name: setting
    run: changes job $(<id) scontrol update job $(<id) $VALUE
    each: [TimeLimit=20, TimeLimit=25, Name=new, Comment=c, Partition=short, Account=lab, QOS=normal, NumCPUs=2, NumTasks=2,
           NumNodes=2, MinMemoryNode=10, Features=fast, StartTime=2060-01-01, StdOut=/tmp/x, Dependency=singleton, Requeue=0,
           WorkDir=/tmp]
  - name: the step's limit
    run: scontrol update StepId=$(<id).$VALUE; echo Status=$?; squeue -h -s -j $(<id) -o '%i %l' | sort
    each: [0 TimeLimit=5, 0 TimeLimit+=2, 7 TimeLimit=5]
  - {name: root extends it, run: j=$(<~alice/id); changes job $j scontrol update job $j TimeLimit+=1-0, user: root}
