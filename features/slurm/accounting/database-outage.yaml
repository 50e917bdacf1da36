title: Limits hold while slurmdbd is away, and the jobs of that time are recorded afterwards
scheduler: slurm
covers: [sacct, sacctmgr, sshare]
pool:
  workers: 1
  with: [accounting]
  config:
    all: |
      AccountingStorageEnforce=limits
      SchedulerParameters=batch_sched_delay=0
steps:
  - {run: sacctmgr -i modify user alice set MaxSubmitJobs=2, user: root}
  - stop: slurmdbd
  - restart: slurmctld
  - run: >-
      sbatch -J during --wrap 'srun true; exit 2'; sbatch -H -a 1-3 --wrap true 2> refused; sacct &> meanwhile; echo Status=$?
      >> meanwhile
  - wait: {run: squeue -h -t all -o %T | grep FAILED}
  - start: slurmdbd
witness: {run: sacct -nP -o State | grep -c FAILED | grep 2, timeout: 60}
observe:
  - {name: meanwhile, run: cat refused meanwhile}
  - {name: the record, run: 'sacct -P -o JobID,JobName,Account,State,ExitCode,AllocTRES'}
  - {name: her share, run: 'sshare -U -o Account,User,RawShares,NormShares'}
