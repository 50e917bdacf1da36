title: squeue lays its output out as it is told
scheduler: slurm
covers: [squeue]
pool: {like: plain}
steps:
  - run: sbatch --parsable -H -J a-rather-long-name --mem 2048 -a 1-3,7%2 -o %x-%A.out --wrap true > id
witness: {run: squeue -h -j $(<id) | grep PD}
observe:
  - name: with
    run: eval squeue --me $VALUE | tr ' ' . | sed -E 's/^[A-Z][a-z]{2}\..*[0-9]{4}$/DATE/'
    each: [-a, -l, -r, --start, -o '%.5j|%5j|%.25j|%25j|', -o '%10jx|%m', -o %%, --noconvert -o %m,
           '-O Name:4,State:.12,Partition:8x', -O StdOut:50, -O StdOut:50 --expand-patterns, -O Colour, -o %9, -o %j -O Name,
           -o %j -l]
  - name: with the variable
    run: env $VALUE squeue --me
    each: [SQUEUE_FORMAT=%j, 'SQUEUE_FORMAT2=Name,State', SQUEUE_ARRAY=1, SLURM_BITSTR_LEN=4]
  - {name: only the state, run: squeue --only-job-state -j $(<id)}
