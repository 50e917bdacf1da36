# How sweep.py gets each daemon to run. These are controls of the lab, and reproduce no bug.
#   node     where it runs
#   daemon   its name, if that is not the key
#   process  its name for pgrep, if that is not its program's
#   moved, syslog   its config under that way of logging, if its file is one of its own
#   with, config, files, steps   what the case needs beyond a pool with one worker
htcondor:
  logging:
    default: ""
    moved: |
      LOG = /var/tmp
      MASTER_LOG = /tmp/first.txt
      SCHEDD_LOG = /tmp/second.txt
      STARTD_LOG = /tmp/third.txt
    syslog: LOG_TO_SYSLOG = true
  cannot_run:
    kbdd: Debian does not package it, and it needs an X server
    azure_gahp: it needs Azure's Python modules
  daemons:
    master: {node: ap}
    shared_port: {node: ep1}
    procd: {node: ap}
    collector: {node: cm}
    negotiator: {node: cm}
    schedd: {node: ap}
    startd: {node: ep1}
    rooster: {node: cm, config: DAEMON_LIST = $(DAEMON_LIST) ROOSTER}
    defrag: {node: cm, config: DAEMON_LIST = $(DAEMON_LIST) DEFRAG}
    job_router: {node: ap, with: job-router}
    credd: {node: ap, with: credd}
    credmon_oauth: {node: ap, with: credd}
    gangliad:
      node: cm
      config: |
        DAEMON_LIST = $(DAEMON_LIST) GANGLIAD
        GANGLIA_LIB = NOOP
        GANGLIAD_METRICS_CONFIG_DIR = /opt
    had: &had
      node: cm
      config: |
        DAEMON_LIST = $(DAEMON_LIST) HAD REPLICATION ROOSTER
        HAD_CONTROLLEE = ROOSTER
        HAD_LIST = cm:9618
        HAD_USE_SHARED_PORT = true
        REPLICATION_LIST = cm:9618
        REPLICATION_USE_SHARED_PORT = true
    replication: *had
    # It runs for a moment only, so a shell holds the first one still.
    preen:
      node: ep1
      config: PREEN_INTERVAL = 8
      steps:
        - run: 'until pid=$(pgrep -x condor_preen) && test -e /dev/batchlab/$pid && kill -STOP $pid; do :; done'
          node: ep1
          user: root
    shadow: {node: ap, steps: &running [{submit: job.sub.j2}, {wait: {log: job.log, matches: Job executing}}]}
    starter: {node: ep1, steps: *running}
    dagman:
      node: ap
      files: {/home/alice/node.sub: "executable = /bin/sleep\narguments = 600\ntransfer_executable = false\nqueue\n"}
      steps: [{submit: one.dag, text: JOB A node.sub}, {wait: {log: one.dag.dagman.out, matches: Bootstrapping}}]
    gridmanager: &condor_c
      node: ap
      config: SCHEDD_NAME = ce@ap
      steps: [{submit: job.sub.j2, vars: {extra: {universe: grid, grid_resource: condor ce@ap cm}}}]
    c-gahp: *condor_c
    c-gahp_worker: *condor_c
    # Nothing listens on port 1 of the node. The GAHP is up while the gridmanager keeps asking.
    arc_gahp:
      node: ap
      files: {/home/alice/key: none}
      steps:
        - submit: job.sub.j2
          vars: {extra: {universe: grid, grid_resource: "arc https://ap:1/arex", scitokens_file: /home/alice/key}}
    ec2_gahp:
      node: ap
      files: {/home/alice/key: none}
      steps:
        - submit: job.sub.j2
          vars:
            extra: {universe: grid, grid_resource: "ec2 http://ap:1/", ec2_ami_id: none,
                    ec2_access_key_id: /home/alice/key, ec2_secret_access_key: /home/alice/key}
    # The gridmanager starts these only for a site outside the pool, so a step starts them.
    gce_gahp: {node: ap, steps: [{run: "sleep 600 | $(condor_config_val GCE_GAHP) &> /dev/null &"}]}
    ft-gahp: {node: ap, steps: [{run: "sleep 600 | condor_ft-gahp -f -t &> /dev/null &"}]}
    blahpd: {node: ap, steps: [{run: "sleep 600 | $(condor_config_val BATCH_GAHP) &> /dev/null &"}]}
    # One that batchlab has no record of.
    mine:
      node: cm
      process: watcher
      files: {/usr/local/bin/watcher: "#!/bin/sh\nwhile sleep 1; do :; done\n"}
      config: |
        DAEMON_LIST = $(DAEMON_LIST) MINE
        MINE = /usr/local/bin/watcher
slurm:
  logging:
    default: ""
    moved: |
      SlurmctldLogFile=/tmp/first.txt
      SlurmdLogFile=/tmp/second-%n.txt
    syslog: |
      SlurmctldLogFile=/dev/null
      SlurmdLogFile=/dev/null
      SlurmctldSyslogDebug=info
      SlurmdSyslogDebug=info
  cannot_run: {}
  daemons:
    slurmctld: {node: ctl}
    backup: {node: ctl2, with: backup, daemon: slurmctld}
    slurmdbd: {node: db, with: accounting, moved: LogFile=/tmp/third.txt, syslog: "LogFile=/dev/null\nDebugLevelSyslog=info"}
    mariadbd: {node: db, with: accounting}
    slurmrestd: {node: ctl, with: rest}
    slurmscriptd: {node: ctl}
    slurmd: {node: n1}
    munged: {node: n1}
    slurmstepd: {node: n1, steps: [{submit: sleep.sbatch.j2}, {wait: {run: pgrep -x sleep, node: n1}}]}
