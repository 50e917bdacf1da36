title: Tasks of a waiting array are changed one by one
scheduler: slurm
covers: [scontrol, squeue]
pool: {like: managed}
steps:
  - run: sbatch --parsable -H -t 30 -a 1-8%2 --wrap true > id
witness: {run: squeue -h -j $(<id) | grep PD}
observe:
  - name: changing
    run: >-
      j=$(<id); eval scontrol update JobId=$VALUE; echo Status=$?; squeue -hr -j $j -o '%K %l %k %P' | sort -n; scontrol show
      job $j | grep -o 'Throttle=.*' | sort -u
    each: [$j ArrayTaskThrottle=4, '${j}_3 TimeLimit=10', '${j}_[5-6] Comment=two', '${j}_[1,9] Partition=short',
           '${j}_9 Comment=none', $j TimeLimit=20, $j ArrayTaskThrottle=0, $j ArrayTaskThrottle=-1, '${j}_[8-2] Comment=x',
           '${j}_* Comment=all']
