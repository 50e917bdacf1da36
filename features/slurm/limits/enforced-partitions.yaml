title: EnforcePartLimits=ALL refuses a job that any of its partitions would not run
scheduler: slurm
covers: [scontrol]
pool: {like: strict}
witness: {run: sbatch -H -p short -t5 --wrap true}
observe:
  - name: asking for
    run: sbatch -H $VALUE --wrap true
    each: [-p short -t10, -p short -t11, '-p debug,short -t11', '-p short,debug -t11', -p short -t20 --time-min 5, -p closed,
           -N2, -n33]
  - name: moving
    run: scontrol update job $(sbatch --parsable -H -t60 --wrap true) Partition=$VALUE
    each: [short, 'debug,short']
