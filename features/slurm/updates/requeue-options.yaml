title: A job is requeued into a hold, unless it forbids that
scheduler: slurm
covers: [scontrol, squeue]
pool: {like: managed}
steps:
  - run: for job in a b c; do sbatch --parsable --wrap "touch $job.up; sleep 600" > $job; done
  - run: sbatch --parsable --no-requeue --wrap 'touch d.up; sleep 600' > d; sbatch --parsable -H --wrap true > held
witness: {run: ls a.up b.up c.up d.up}
observe:
  - {name: requeuehold, run: scontrol requeuehold $(<a) && await $(<a) 'PENDING|REQUEUE_HOLD'}
  - {name: special exit, run: scontrol requeuehold State=SpecialExit $(<b) && await $(<b) 'PENDING|SPECIAL'}
  - {name: incomplete, run: scontrol requeue Incomplete $(<c) && await $(<c) 'PENDING.*Begin'}
  - name: refused
    run: eval scontrol $VALUE
    each: [requeue $(<d), requeue $(<held), requeue 9999, requeuehold State=Done $(<d), requeue, 'requeue $(<d),$(<held)']
  - {name: the queue, run: 'squeue --me -S i -O JobID,State,Reason:40,RestartCnt,Requeue'}
