# What `hunt --with accounting` adds to grammar.yaml.
values:
  qos: [normal, high, high, low]
  qos_list: [<qos>, <qos>, "<qos>,<qos>", <odd>]
  account: [lab, physics, physics, lasers]
  entity: [qos <qos>, account <account>, user alice, cluster batchlab]
  tres: [cpu=<number>, node=<number>, mem=<number>, "cpu=<small>,license/matlab=<small>", <odd>]
  cap:
    [MaxJobs=<number>, MaxSubmitJobs=<number>, GrpJobs=<number>, MaxJobsAccrue=<number>, MaxWall=<duration>, GrpWall=<duration>,
     GrpTRES=<tres>, MaxTRES=<tres>, GrpTRESMins=<tres>, GrpTRESRunMins=<tres>, MaxTRESPerNode=<tres>, Priority=<number>]
  qos_field:
    [<cap>, <cap>, Preempt=<qos_list>, PreemptMode=<preempt>, Flags=<qos_flag>, UsageFactor=<number>, LimitFactor=<number>,
     MinTRES=<tres>, MaxTRESPerUser=<tres>, GraceTime=<number>, RawUsage=0]
  qos_flag: [DenyOnLimit, NoReserve, OverPartQOS, NoDecay, Relative, RequiresReservation, PartitionTimeLimit, UsageFactorSafe]
  association_field: [<cap>, <cap>, QOS+=<qos_list>, QOS-=<qos>, DefaultQOS=<qos>, Fairshare=<number>, Fairshare=parent, RawUsage=0]
  enforced: [associations, "associations,limits,qos", "limits,safe", "qos,wckeys", nosteps, nojobs]
  sacct_option: [--duplicates, --truncate, --json, --long, --expand-patterns, --state=<job_state>, --qos=<qos_list>, --nodelist=<nodes>,
                 --starttime=<time>, --endtime=<time>, --nnodes=<number>, --jobs=<earlier>, --array, --whole-hetjob=<yes_no>]
  job_state: [PD, R, S, CA, "CD,F", RQ, RS, <odd>]
  report: [cluster utilization, cluster AccountUtilizationByUser, user top, job SizesByAccount, reservation utilization]

config_variants:
  enforcement: &enforcement
    - config: {all: "AccountingStorageEnforce=<enforced>\n"}
  more enforcement: *enforcement
  fair share:
    - config: {all: "PriorityType=priority/multifactor\nPriorityWeightFairshare=1000\nPriorityWeightQOS=1000\nPriorityCalcPeriod=1\n"}
  preemption by qos:
    - config: {all: "PreemptType=preempt/qos\nPreemptMode=REQUEUE\n"}
    - config: {all: "PreemptType=preempt/qos\nPreemptMode=SUSPEND,GANG\n"}
  what is stored:
    - config: {all: "AccountingStoreFlags=job_comment,job_script,job_env\nAccountingStorageTRES=license/matlab\n"}
    - config: {all: "TrackWCKey=yes\n", db: "TrackWCKey=yes\nCommitDelay=1\n"}

opening:
  - run: sacctmgr -i add qos high,low; sacctmgr -i add account physics; sacctmgr -i add user alice account=physics qos=normal,high,low
    user: root

jobs:
  charged:
    - {submit: sleep.sbatch.j2, vars: {seconds: <seconds>, options: [--account=<account>, --qos=<qos_list>, <maybe option>]}}
    - {submit: sleep.sbatch.j2, vars: {seconds: <seconds>, options: [--qos=<qos_list>, --array=<array>, <maybe option>]}}

actions:
  add to the database:
    - {run: sacctmgr -i add qos <qos> <maybe qos_field>, user: root}
    - {run: sacctmgr -i add account <account> parent=<account> <maybe association_field>, user: root}
    - {run: sacctmgr -i add user alice account=<account> partition=<partition> <maybe association_field>, user: root}
    - {run: sacctmgr -i add coordinator account=<account> names=alice, user: root}
    - {run: sacctmgr -i add resource name=ansys server=flex type=license count=<number> cluster=batchlab allowed=<number>, user: root}
  change the database:
    - {run: sacctmgr -i modify qos <qos> set <qos_field> <maybe qos_field>, user: root}
    - {run: sacctmgr -i modify account <account> set <association_field> <maybe association_field>, user: root}
    - {run: sacctmgr -i modify account <account> set parent=<account>, user: root}
    - {run: sacctmgr -i modify user alice set <association_field>, user: root}
  delete from the database:
    - {run: sacctmgr -i delete qos <qos>, user: root}
    - {run: sacctmgr -i delete account <account>, user: root}
    - {run: sacctmgr -i delete user alice account=<account>, user: root}
  use the accounts:
    - {run: scontrol update JobId=<job> QOS=<qos_list> Account=<account>, user: root}
    - {run: scontrol update PartitionName=<partition> QOS=<qos> AllowQos=<qos_list> DenyAccounts=<account>, user: root}
    - {run: scontrol update ReservationName=<reservation> Accounts=<account>, user: root}
  read the database:
    - run: sacct '<sacct_option>' '<sacct_option>' > /dev/null
    - run: sacctmgr show <entity> withassoc; sacctmgr show problem; sshare --all --long; scontrol show assoc_mgr > /dev/null
    - run: sreport <report> start=<time> end=<time>
    - {run: sacctmgr show stats > /dev/null; sacctmgr dump batchlab file=/tmp/dump; timeout 5 sacctmgr -i rollup, user: root}
  database outage:
    - {restart: slurmdbd}
    - {repeat: 1, steps: [{stop: slurmdbd}, {restart: slurmctld}, {submit: sleep.sbatch.j2}, {start: slurmdbd}]}
    - {repeat: 1, steps: [{partition: [ctl, db]}, {submit: sleep.sbatch.j2}, {sleep: <small>}, {heal: all}]}
    - {restart: mariadbd}

rare: [database outage, delete from the database]
