title: The parts of a heterogeneous job are changed, held and cancelled
scheduler: slurm
covers: [scontrol, scancel, squeue]
pool: {like: managed}
steps:
  - run: 'sbatch --parsable -t 30 -p closed -n1 : -p closed -n2 --wrap true > id'
witness: {run: squeue -h -j $(<id) | grep -F +1}
observe:
  - name: doing
    run: j=$(<id); eval $VALUE; echo Status=$?; squeue -h --me -t all -o '%i %T %l %k %Q' | sed -E 's/ [1-9][0-9]*$//' | sort
    each: [scontrol update JobId=$j+1 Comment=second, scontrol update JobId=$j+0 Comment=first,
           scontrol update JobId=$j TimeLimit=10, scontrol update JobId=$j+2 Comment=none, scontrol hold $j+1,
           scontrol hold $j, scontrol release $j, scancel $j+1, scancel $j]
