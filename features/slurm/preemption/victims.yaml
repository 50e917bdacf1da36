title: No more jobs are preempted than needed, and those of the lowest tier first
scheduler: slurm
covers: [scontrol, squeue]
pool: {like: contended}
sharing: busy
steps:
  - run: for tier in 1 2 3; do scontrol create PartitionName=alice_$tier Nodes=n4 PreemptMode=cancel PriorityTier=$tier; done
    user: root
  - run: sbatch -J middle -p alice_2 -n2 --wrap 'sleep 600'; sbatch -J low -p alice_1 -n2 --wrap 'sleep 600'
witness: {run: squeue -h --me -t R | wc -l | grep 2}
observe:
  - {name: a forecast, run: sbatch --test-only -p alice_3 -n4 --wrap true}
  - name: a job of the top tier
    run: await $(sbatch --parsable -J top -p alice_3 -n2 --wrap 'sleep 600') RUNNING; squeue --me -t all -S i -o '%j %T'
  - {name: an equal waits, run: await $(sbatch --parsable -J equal -p alice_2 -n2 --wrap true) 'Resources|COMPLETED'}
