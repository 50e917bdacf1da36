title: squeue picks and sorts jobs
scheduler: slurm
covers: [scancel, squeue]
pool: {like: managed}
steps:
  - run: sbatch --parsable -H -J b -t5 -n3 -p short --wrap true > b; sbatch --parsable -H -J c -t20 -L any --wrap true > c
  - run: scancel $(sbatch --parsable -H -J d --wrap true); sbatch --parsable -J a -t10 -n2 -w n2 --wrap 'sleep 600' > a
witness: {run: await $(<a) RUNNING}
observe:
  - name: with
    run: eval squeue -h -u alice -o %j -S j $VALUE
    each: [-t all, '-t pd,R', -t CA, -t done, -p short, '-p short,debug', -p nowhere, '-n a,c', '-n a,a', -w n2, -w n1, -w n9,
           -A lab -q normal, -q nothing, -L any, '-j $(<b),$(<c)', '-j $(<b),$(<b)', -j 9999, -j x, -u nobody_here, -S -l,
           '-S t,-j', -S C, '-S P,-i', -M batchlab, -M nowhere]
  - name: with the variable
    run: env $VALUE squeue -h --me -o %j -S j
    each: [SQUEUE_STATES=R, SQUEUE_PARTITION=short, SQUEUE_NAMES=c]
