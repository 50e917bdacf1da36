title: A user moves one of her jobs to the front of her others
scheduler: slurm
covers: [scontrol, squeue]
pool: {like: strict}
steps:
  - run: for name in a b c; do sbatch --parsable -J $name -p closed --wrap true > $name; done
  - run: scontrol update job $(<b) Nice=10 && scontrol update job $(<c) Nice=20
witness: {run: await $(<c) PartitionDown}
observe:
  - name: top
    run: eval scontrol top $VALUE; echo Status=$?; squeue -h --me -S -p,i -o '%j %y'
    each: [$(<c), '$(<b),$(<a)', '1', x]
