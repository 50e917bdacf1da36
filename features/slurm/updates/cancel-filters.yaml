title: scancel cancels the jobs that match all of its filters
scheduler: slurm
covers: [scancel, squeue]
pool: {like: managed}
steps:
  - run: sbatch --parsable -H --wrap true > id
witness: {run: squeue -h --me | grep PD}
observe:
  - name: what is left after
    run: |
      scancel --me; sbatch -QH -J a --wckey k --wrap true; sbatch -QH -J b -p short --wrap true; sbatch -QH -J c -p short,debug --wrap true
      scancel -u alice $VALUE; echo Status=$?; squeue -h --me -S j -o %j | xargs
    each: [-n a, '--name a,b', -p short, -p debug -n b, -p nowhere, -t PENDING, -t R, -t DONE, -A lab, -A LAB -q normal,
           -q other, --wckey k, -R none, -w n1, --ctld -n b, --ctld -p short]
