title: sreport sums up a past day's jobs, and they can be archived and loaded again
description: The jobs and the cluster are moved to a fixed day in the database, so that each figure is the same in every run.
scheduler: slurm
covers: [scontrol, sacct, sacctmgr, sreport]
pool:
  workers: 1
  with: [accounting]
  users: [bob]
  config: {all: "SchedulerParameters=batch_sched_delay=0"}
steps:
  - {run: sacctmgr -i add account sub parent=lab && sacctmgr -i add user alice account=sub, user: root}
  - run: sbatch -n2 -A lab --wrap true; sbatch -A sub --wrap true
  - {run: sbatch --wrap true, user: bob}
  - wait: {run: sacct -anP -o State | grep -c COMPLETED | grep 6}
  - run: |
      mariadb slurm_acct_db -e "
        update batchlab_job_table set time_submit = 1577872800, time_eligible = 1577872800, time_start = 1577872800, time_end = 1577880000;
        update batchlab_step_table set time_start = 1577872800, time_end = 1577880000;
        update batchlab_event_table set time_start = 1577836800 where node_name = '' and time_end = 0"
    user: root
    node: db
  - {run: sacctmgr -i rollup 2020-01-01 2020-01-03, user: root}
witness: {run: sreport -nP cluster AccountUtilizationByUser start=2020-01-01 end=2020-01-02 | grep alice}
observe:
  - name: sreport
    run: sreport -P $VALUE start=2020-01-01 end=2020-01-02
    user: root
    each:
      - cluster Utilization
      - -t percent cluster Utilization
      - -t hourper -T cpu,mem cluster Utilization
      - cluster AccountUtilizationByUser
      - cluster AccountUtilizationByUser tree accounts=lab
      - cluster AccountUtilizationByQOS
      - -t seconds cluster UserUtilizationByAccount users=alice
      - cluster UserUtilizationByWCKey
      - user TopUsage
      - user TopUsage group topcount=1
      - job SizesByAccount grouping=2,4
      - job SizesByAccount flatview printjobcount grouping=individual
      - reservation Utilization
      - cluster Colours
      - -T colour cluster Utilization
      - cluster Utilization format=Cluster,Allocated
    keep: [usage]
  - name: a part of the day
    run: sacct -aXP -S 2020-01-01T11:00 -E 2020-01-01T11:30 $VALUE -o User,Start,End,Elapsed,CPUTimeRAW
    each: [--truncate, --state R, --state CD]
    keep: [usage]
  - name: events
    run: >-
      scontrol update NodeName=n1 State=DRAIN Reason=disk; until sacctmgr -P show event event=node
      format=NodeName,State,Reason,User | grep disk; do sleep 0.3; done
    user: root
  - name: archiving
    run: >-
      sacctmgr -i archive dump Directory=/tmp Jobs Steps PurgeJobAfter=1month PurgeStepAfter=1month; echo Status=$?; sacct -aXP
      -S 2020-01-01 -o User
    user: root
  - name: loading
    run: for file in /tmp/batchlab_{job,step}_table_archive*; do sacctmgr -i archive load file=$file; done
    user: root
    node: db
  - {name: the jobs are back, run: 'sacct -aP -S 2020-01-01 -o JobID,User,Account,Start,End,AllocTRES,State,SubmitLine'}
