title: A job waits until a license is free
scheduler: slurm
covers: [scontrol, scancel, squeue, sbatch --licenses]
pool: {like: managed}
steps:
  - run: sbatch --parsable --licenses scarce:2 --wrap 'sleep 600' > first; await $(<first) RUNNING
  - run: sbatch --parsable -L scarce --wrap 'echo $SLURM_JOB_LICENSES' -o out > second
witness: {run: await $(<second) 'Licenses|COMPLETED'}
observe:
  - {name: the license, run: scontrol show licenses scarce}
  - {name: the queue, run: squeue -L scarce -S i -o '%i %T %r %W'}
  - name: asking for
    run: j=$(sbatch --parsable -H -L "$VALUE" --wrap true) && squeue -h -j $j -o %W
    each: [scarce:3, 'scarce,scarce,scarce', any*2, any=2, 'any,other:2', any|other, 'any:', any:-1, any:1k, ANY, any@server]
  - {name: its turn, run: scancel $(<first) && await $(<second) COMPLETED && cat out}
