title: A waiting job's start time and deadline are moved
scheduler: slurm
covers: [scontrol]
pool: {like: managed}
sharing: busy
steps:
  - run: sbatch --parsable -H -t 60 --wrap true > id
witness: {run: squeue -h -j $(<id) | grep PD}
observe:
  - name: setting
    run: changes job $(<id) scontrol update job $(<id) $VALUE
    each: [StartTime=2060-01-02T03:04:05, EligibleTime=2061-02-03, StartTime=03/04/62-05:06, Deadline=2063-01-01,
           StartTime=now, Deadline=2001-01-01, StartTime=2060-13-45, StartTime=whenever, EndTime=2064-01-01, DelayBoot=10,
           ResetAccrueTime]
  - name: root setting
    run: j=$(<~alice/id); changes job $j scontrol update job $j $VALUE
    user: root
    each: [Deadline=2070-01-01, Deadline=2001-01-01, DelayBoot=1:00, ResetAccrueTime]
