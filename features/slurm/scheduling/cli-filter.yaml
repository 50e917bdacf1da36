title: cli_filter.lua and a user's defaults file change options before they are sent
scheduler: slurm
covers: [squeue]
pool: {like: strict}
witness: {run: sbatch -H --wrap true}
observe:
  - name: what it sees
    run: $VALUE --comment 'cli get =type nodes ntasks cpus-per-task mem time partition exclusive job-name hold'
    each: [sbatch --wrap true, sbatch -N1-2 -n4 -c2 --mem 1G -t90 -p short --exclusive -H --wrap true, salloc -n2 --no-shell]
  - name: what it sets
    run: j=$(sbatch --parsable -H --comment "cli set $VALUE" --wrap true) && squeue -j $j -O Partition,TimeLimit,NumTasks
    each: [time=7, ntasks=2, time=soon, colour=red]
  - name: the defaults
    run: >-
      mkdir -p .slurm; echo "$VALUE" > .slurm/defaults; j=$(sbatch --parsable -H -J own --wrap true) && squeue -j $j -O
      TimeLimit,Name
    each: [time = 4, sbatch:*:time=5, srun:*:time=6, '*:other:time=7', job-name=default, nonsense]
