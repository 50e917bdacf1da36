title: sacct lays its output out as it is told
scheduler: slurm
covers: [sacct]
pool: {like: managed}
steps:
  - run: sbatch --parsable -J a-rather-long-name -t 1-2 --mem 1536 -o %x-%j.out --comment 'a|b' --wrap true > id
witness: {run: sacct -nP -j $(<id).batch -o State | grep COMPLETED}
observe:
  - name: with
    run: sacct -j $(<id) $VALUE
    each: [-b, -X, -np, '-P --delimiter=::', '-o JobName%5,State%-12,JobID%30', '-o jobn,timel,TimelimitRaw',
           '-P -o ReqMem,AllocTRES --units=G', '-P -o ReqMem,AllocTRES --units=K', '-P -o ReqMem,AllocTRES --noconvert',
           --units=X, '-XP -o StdOut,Comment', -XP -o StdOut --expand-patterns, -o Colour, '-o State,State',
           '-T -X -o Start,End']
  - {name: with the variable, run: 'SACCT_FORMAT=JobName,Submit sacct -XP -j $(<id)'}
  - name: times
    run: SLURM_TIME_FORMAT=$VALUE sacct -nXP -j $(<id) -o Submit | tr 0-9 '#'
    each: [standard, '%s', '%Y/%m/%d']
  - {name: the long form's columns, run: sacct -lP -j $(<id) | head -1}
  - {name: the fields, run: sacct -e, names: '\w+'}
