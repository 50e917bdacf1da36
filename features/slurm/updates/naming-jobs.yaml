title: An update finds its jobs by id, list or name
scheduler: slurm
covers: [scontrol, squeue]
pool: {like: managed}
steps:
  - run: for name in alice_a alice_a alice_b; do sbatch --parsable -H -J $name --wrap true; done > ids
witness: {run: squeue -h --me | grep PD}
observe:
  - name: naming
    run: read -d '' a b c < ids; eval scontrol update $VALUE Comment=row$ROW; echo Status=$?; squeue -h --me -S i -o %k | xargs
    each: [JobId=$a, 'jobid=$a,$c', 'job=$b,$b', JobName=alice_a, JobName=alice_b UserID=alice, JobName=alice_a UserID=bob,
           JobName=alice_z, JobId=9999, 'JobId=$a,9999,$b', JobId=0, JobId=abc, 'JobId=${a}_1', JobId=$a+0, JobId=$a.0, JobId=,
           JobId=$a UserID=nobody_here]
