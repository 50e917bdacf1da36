title: A hold leaves a running job alone until it is requeued
scheduler: slurm
covers: [scontrol]
pool: {like: managed}
steps:
  - run: sbatch --parsable --wrap 'touch up; sleep 600' > id
witness: {run: test -e up}
observe:
  - {name: hold, run: changes job $(<id) scontrol hold $(<id)}
  - {name: requeue, run: scontrol requeue $(<id) && await $(<id) PENDING}
