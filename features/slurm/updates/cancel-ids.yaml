title: scancel takes jobs, array tasks and lists, and asks first if told to
scheduler: slurm
covers: [scancel, squeue]
pool: {like: managed}
steps:
  - run: sbatch --parsable -H -a 1-12 --wrap true > id
witness: {run: squeue -h -j $(<id) | grep PD}
observe:
  - name: cancelling
    run: j=$(<id); eval "$VALUE"; echo Status=$?; squeue -hr -j $j -o %K | sort -n | xargs
    each: ['scancel ${j}_1', 'scancel ${j}_[2-3]', 'scancel ${j}_4,${j}_5', 'scancel -v ${j}_1', 'scancel -v ${j}_99',
           'scancel --ctld ${j}_6', 'scancel ${j}_[7', 'scancel ${j}_x', scancel $j.0, scancel 9999, scancel -v 9999, scancel -Q 9999,
           scancel 0, scancel, scancel -u nobody_here, scancel -n other $j, yes n | scancel -i -u alice $j,
           SCANCEL_STATE=RUNNING scancel $j, yes | scancel -i -u alice $j]
