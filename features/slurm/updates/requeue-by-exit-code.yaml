title: Some exit codes requeue a job, and some hold it too
scheduler: slurm
covers: [scontrol, squeue]
pool: {like: managed}
steps:
  - run: for code in 74 75 76 77 79; do sbatch --parsable --wrap "exit $code" > $code; done
  - run: sbatch --parsable --no-requeue --wrap 'exit 75' > forbidden
witness: {run: await $(<75) 'BeginTime|FAILED'}
observe:
  - name: the job that exits with
    run: await $(<$VALUE) 'PENDING.*(Begin|Held)|FAILED|SPECIAL' && squeue -t all -j $(<$VALUE) -O RestartCnt,exit_code
    each: ['74', '75', '76', '77', '79', forbidden]
  - {name: release, run: scontrol release $(<76) && await $(<76) 'PENDING.*Begin'}
