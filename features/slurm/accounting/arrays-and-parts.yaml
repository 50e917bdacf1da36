title: sacct finds array tasks, parts of a heterogeneous job and single steps
scheduler: slurm
covers: [sacct]
pool: {like: managed}
steps:
  - run: sbatch --parsable -a 1-2 --wrap 'srun true' > array
  - wait: {run: sacct -nX -o State | grep -c COMPLETED | grep 2}
  - run: 'sbatch --parsable -n1 : -n2 --wrap true > het; sbatch --parsable -H -a 1-9:2%2 --wrap true > held'
witness:
  - run: sacct -nP -o State | grep -c COMPLETED | grep 9
  - run: sacct -nX -j $(<held) | grep -F '['
observe:
  - name: asking for
    run: a=$(<array) h=$(<het) p=$(<held); eval sacct -nP -o JobID,State,NCPUS $VALUE
    each: [-j $a, '-j ${a}_2', '-j ${a}_1.0', '-j ${a}_1.batch', '-j ${a}_7', '-X -j ${a}_1,${a}_1,$h', -j $h+1,
           -X -j $h --whole-hetjob=no, -X -j $((h+1)) --whole-hetjob, -j $p, -j $p --array, '-j ${p}_3']
    sort: true
