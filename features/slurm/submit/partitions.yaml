title: A job names one partition or several, and meets their limits
scheduler: slurm
covers: [sbatch, sbatch --partition]
pool: {like: wide}
witness: {run: sbatch-record --partition=short --wrap true | grep Partition=short}
observe:
  - name: --partition
    run: sbatch-record --partition=$VALUE --wrap true
    each: [short, "short,debug -t5", "debug,short -t5", "", nowhere, "short,nowhere", SHORT, short -t 60, short -N2,
      "short,debug -N3 -t5", short -w n3, "short,debug -w n3 -t5", short -C blue]
