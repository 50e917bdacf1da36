# Every script that an admin can put around a job. Each leaves its environment in /home/hooks, under the job's id.
workers: 2
with: [shared-home]
gpus: 2
config:
  all: |
    SchedulerParameters=batch_sched_delay=0,sched_min_interval=100000
    DependencyParameters=kill_invalid_depend
    Prolog=/etc/slurm/prolog
    Epilog=/etc/slurm/epilog
    PrologSlurmctld=/etc/slurm/controller-prolog
    EpilogSlurmctld=/etc/slurm/controller-epilog
    SrunProlog=/etc/slurm/srun-prolog
    SrunEpilog=/etc/slurm/srun-epilog
    TaskProlog=/etc/slurm/task-prolog
    TaskEpilog=/etc/slurm/task-epilog
    MailProg=/etc/slurm/mail
    CliFilterPlugins=cli_filter/user_defaults
    PropagateResourceLimitsExcept=NOFILE,CORE
    PropagatePrioProcess=1
    JobFileAppend=1
    NodeName=n[1-2] Sockets=1 CoresPerSocket=16 ThreadsPerCore=1 RealMemory=4096 Gres=gpu:2
files:
  all:
    /etc/batchlab/boot.d/hooks.sh: mkdir -p -m 777 /home/hooks
    /etc/slurm/prolog: &hook |
      #!/bin/bash
      export PATH=/usr/bin:/bin
      { echo "RUN_AS=$(id -un)"; env; } | sort > "/home/hooks/$SLURM_JOB_ID.${0##*/}"
      [[ ${SLURM_JOB_COMMENT:-$SLURM_JOB_NAME} != "fail-${0##*/}" ]]
    /etc/slurm/epilog: *hook
    /etc/slurm/controller-prolog: *hook
    /etc/slurm/controller-epilog: *hook
    /etc/slurm/srun-prolog: *hook
    /etc/slurm/srun-epilog: *hook
    /etc/slurm/task-prolog: *hook
    /etc/slurm/task-epilog: *hook
    /etc/slurm/mail: |
      #!/bin/bash
      export PATH=/usr/bin:/bin
      env | sort > "/home/hooks/$SLURM_JOB_ID.mail-${SLURM_JOB_MAIL_TYPE// /-}"
      echo "$SLURM_JOB_NAME: $*" >> "/home/hooks/$SLURM_JOB_USER.mailbox"
