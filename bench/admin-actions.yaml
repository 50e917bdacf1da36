# What admins and users ordinarily do. sweep.py runs each on a pool of its own with one worker, and each must be clean.
# `given` names steps that come first. A text is a `run` step of root's, on the submit node.
given:
  a job: [{submit: job.sub.j2}, {wait: {log: job.log, matches: Job executing}}]
  a dag:
    - run: printf 'executable = /bin/sleep\narguments = 600\ntransfer_executable = false\nlog = job.log\nqueue\n' > node.sub
    - {submit: one.dag, text: JOB A node.sub}
    - wait: {log: job.log, matches: Job executing}
  a grid job:
    - {submit: job.sub.j2, vars: {extra: {universe: grid, grid_resource: condor ce@ap cm}}}
    - wait: {log: job.log, matches: Job submitted to grid resource}
  a batch job: [{submit: sleep.sbatch.j2}, {wait: {run: pgrep -x sleep, node: n1}}]
htcondor:
  condor_off: {given: a job, steps: [{run: condor_off, node: ep1, user: root}]}
  condor_off -fast: {given: a job, steps: [{run: condor_off -fast, node: ep1, user: root}]}
  condor_off -peaceful: {given: a job, steps: [{run: condor_off -peaceful -startd, node: ep1, user: root}]}
  condor_off -master: {steps: [{run: condor_off -master, node: ep1, user: root}]}
  condor_off -all: {steps: [condor_off -all]}
  condor_off -schedd and on: {given: a job, steps: [condor_off -schedd, {sleep: 5}, condor_on -schedd]}
  condor_off -negotiator: {steps: [{run: condor_off -negotiator, node: cm, user: root}]}
  condor_restart of a worker: {given: a job, steps: [{run: condor_restart, node: ep1, user: root}]}
  condor_restart -fast of the access point: {given: a job, steps: [condor_restart -fast]}
  condor_restart of the manager: {steps: [{run: condor_restart, node: cm, user: root}]}
  condor_restart -schedd under a dag: {given: a dag, steps: [condor_restart -schedd]}
  condor_off -master with odd time stamps:
    config: DEBUG_TIME_FORMAT = "%Y%m%d-%H%M%S "
    steps: [{run: condor_off -master, node: ep1, user: root}]
  condor_reconfig -all: {given: a job, steps: [condor_reconfig -all]}
  condor_rm: {given: a job, steps: [condor_rm -all]}
  condor_rm -forcex: {given: a job, steps: [condor_rm -all; condor_rm -forcex -all; true]}
  condor_rm of a dag: {given: a dag, steps: [condor_rm 1]}
  condor_rm of a grid job: {config: SCHEDD_NAME = ce@ap, given: a grid job, steps: [condor_rm 1, {sleep: 20}]}
  condor_off under a grid job: {config: SCHEDD_NAME = ce@ap, given: a grid job, steps: [condor_off -fast]}
  condor_hold and release: {given: a job, steps: [condor_hold -all, {sleep: 2}, condor_release -all]}
  condor_hold and release of a dag: {given: a dag, steps: [condor_hold 1, {sleep: 3}, condor_release 1]}
  condor_vacate_job: {given: a job, steps: [condor_vacate_job 1]}
  condor_vacate -fast: {given: a job, steps: [{run: condor_vacate -fast, node: ep1, user: root}]}
  condor_suspend: {given: a job, steps: [condor_suspend 1]}
  condor_drain: {given: a job, steps: ["condor_drain -fast -reason 'ERROR \"bad disk\" at line 1 in file x.cpp' $(condor_status -af Name | head -n 1)"]}
  condor_preen: {steps: [condor_preen -r]}
  a daemon is taken out of DAEMON_LIST:
    steps: [{reconfigure: DAEMON_LIST = MASTER COLLECTOR, node: cm}]
  a daemon is added to DAEMON_LIST and taken out again:
    steps:
      - {reconfigure: DAEMON_LIST = MASTER COLLECTOR NEGOTIATOR DEFRAG, node: cm}
      - {sleep: 3}
      - {reconfigure: DAEMON_LIST = MASTER COLLECTOR NEGOTIATOR, node: cm}
  logs rotate: {config: "MAX_DEFAULT_LOG = 4096\nALL_DEBUG = D_FULLDEBUG", given: a job, steps: [condor_rm -all]}
  a job fails to start: {steps: [{submit: job.sub.j2, vars: {executable: /nowhere}}, {wait: {log: job.log, matches: held}}]}
  a job's arguments quote a crash:
    config: STARTER_DEBUG = D_FULLDEBUG
    steps:
      - submit: job.sub.j2
        vars: {executable: /bin/echo, arguments: '"ERROR ""boom"" at line 1 in file x.cpp, Caught signal 11: si_code=1"'}
      - wait: {log: job.log, matches: Normal termination}
  a job crashes under a daemon's name:
    steps:
      - {run: cp /bin/bash /tmp/condor_schedd, node: ep1, user: root}
      - {submit: job.sub.j2, vars: {executable: /tmp/condor_schedd, arguments: "\"-c 'kill -SEGV $(DOLLAR)BASHPID'\""}}
      - wait: {log: job.log, matches: Abnormal termination}
  the credmon is switched off and on: {with: credd, steps: [condor_off -daemon credmon_oauth, {sleep: 2}, {start: credmon_oauth}]}
  condor_restart with a credd and a router: {with: [credd, job-router], given: a job, steps: [condor_restart]}
  condor_off with a credd and a router: {with: [credd, job-router], steps: [condor_off]}
  the manager is cut off: {given: a job, steps: [{partition: [cm, all]}, {sleep: 25}]}
  a job is removed across a partition: {given: a job, steps: [{partition: [ap, ep1]}, condor_rm -all, {sleep: 45}]}
  a job is vacated across a partition:
    given: a job
    steps: [{partition: [ap, ep1]}, {run: condor_vacate -fast, node: ep1, user: root}, {sleep: 45}]
slurm:
  sacctmgr shutdown: {with: accounting, given: a batch job, steps: [sacctmgr -i shutdown]}
  sacctmgr reconfigure: {with: accounting, given: a batch job, steps: [sacctmgr -i reconfigure, scontrol reconfigure]}
  MariaDB is stopped: {with: accounting, given: a batch job, steps: [{stop: mariadbd}, scancel 1]}
  MariaDB is restarted: {with: accounting, given: a batch job, steps: [{restart: mariadbd}, scancel 1]}
  the database is lost: {with: [accounting, rest], given: a batch job, steps: [{lose: db}, scancel 1]}
  slurmctld starts with no state and no database:
    with: accounting
    steps: [{stop: slurmdbd}, {stop: slurmctld}, rm /var/spool/slurmctld/*, {start: slurmctld, may_fail: true, timeout: 2}, {start: slurmdbd}]
  scontrol shutdown with every component: {with: [accounting, rest, backup], steps: [scontrol shutdown]}
  scontrol takeover: {with: backup, given: a batch job, steps: [scontrol takeover]}
  scontrol reconfigure with a backup: {with: backup, given: a batch job, steps: [scontrol reconfigure, {reconfigure: KillWait=5}]}
  the controllers are cut off from each other: {with: backup, given: a batch job, steps: [{partition: [ctl, ctl2]}, {sleep: 25}]}
  a job is cancelled across a partition: {given: a batch job, steps: [{partition: [ctl, n1]}, scancel 1, {sleep: 25}]}
  scontrol reconfigure: {given: a batch job, steps: [scontrol reconfigure, {sleep: 3}, scontrol reconfigure]}
  scontrol shutdown: {steps: [scontrol shutdown]}
  scontrol shutdown with quiet logs: {config: "SlurmctldDebug=error\nLogTimeFormat=short", steps: [scontrol shutdown]}
  scontrol shutdown slurmctld: {given: a batch job, steps: [scontrol shutdown slurmctld]}
  scancel: {given: a batch job, steps: [scancel 1]}
  scancel with SIGKILL: {given: a batch job, steps: [scancel --signal=KILL --full 1]}
  scontrol suspend: {given: a batch job, steps: [scontrol suspend 1]}
  scontrol requeue: {given: a batch job, steps: [scontrol requeue 1]}
  a node is set down: {given: a batch job, steps: [scontrol update NodeName=n1 State=DOWN Reason=repair]}
  a drain reason quotes a crash:
    steps: ["scontrol update NodeName=n1 State=DRAIN Reason='slurmd[12]: segfault at 0 ip 0 sp 0 error 4, fatal: x'"]
  slurmd is restarted under a job: {given: a batch job, steps: [{restart: slurmd}, scancel 1]}
  logs rotate: {steps: [mv /var/log/slurm/slurmctld.log /var/log/slurm/slurmctld.log.1 && pkill -USR2 -ox slurmctld]}
  slurmd -C: {steps: [{run: slurmd -C && slurmd -V && slurmctld -V, node: n1, user: root}]}
  jobs fail: {steps: [{run: "srun /nowhere; srun sh -c 'kill -SEGV $$'; srun --chdir=/nowhere false; sbatch -o /no/where --wrap true"}]}
  srun is interrupted: {steps: [{run: timeout -s KILL 5 srun sleep 60; true}]}
  a prolog fails: {config: "Prolog=/bin/false\nPrologSlurmctld=/bin/true", steps: [{run: sbatch --wrap true}]}
