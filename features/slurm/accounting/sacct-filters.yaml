title: sacct picks jobs by each of their properties
scheduler: slurm
covers: [scancel, sacct]
pool: {like: managed}
steps:
  - run: sbatch -J a -t5 -C fast --wrap true; sbatch -J b -t20 -p short -N2 --wrap false; sbatch -J c -p closed -t40 -n4 --wrap true
  - run: scancel $(sbatch --parsable -J d -p closed -t5 --wrap true)
witness: {run: sacct -nXP -o State | cut -c1-4 | sort | xargs | grep 'CANC COMP FAIL PEND'}
observe:
  - name: with
    run: sacct -nXP -u alice -o JobName $VALUE
    each: ['--name a,b', '--name a,a', -r short, '-r short,debug', -s CD -S now-1hour -E now, '-s F,CA -S now-1hour -E now',
           -s DONE, -i 2, -I 2-4, -k 10 -K 30, -C fast, -A lab -q normal, -q nothing, -A nothing, -N n3, -g alice,
           -u nobody_here, -M nowhere, -L, -S 2001-01-01 -E 2001-01-02, -S 2060-01-01, -S soon, -j x, -F StartReceived]
