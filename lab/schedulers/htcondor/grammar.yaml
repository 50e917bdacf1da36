# What a hunt may do to an HTCondor pool: the manual's submit commands, tools and settings, with right and wrong values.
# docs/hunt.md describes this file.
length: [20, 45]
job_id: 'submitted to cluster (\d+)'
started: {log: "home/**/*.log", matches: '^0(?:01|14) \(0*(\d+)\.'}

pool:
  workers: 2
  config:
    submit: |
      DAGMAN_USER_LOG_SCAN_INTERVAL = 1
      PERIODIC_EXPR_INTERVAL = 3
  files:
    submit:
      /home/alice/node.sub: |
        executable = /bin/sleep
        transfer_executable = false
        arguments = 1
        queue
      /home/alice/failing.sub: |
        executable = /bin/false
        transfer_executable = false
        queue 2
      /home/alice/inner.dag: |
        JOB X node.sub
        JOB Y node.sub
        PARENT X CHILD Y
      /home/alice/script.sh: |
        #!/bin/sh
        echo result > out.txt
        sleep "${1:-1}"
        exit "${2:-0}"
      /home/alice/plugin.sh: |
        #!/bin/sh
        [ "$1" = -classad ] || { sleep 20; exit 1; }
        printf '%s\n' 'PluginType = "FileTransfer"' 'SupportedMethods = "site"' 'MultipleFileSupport = true'

config_variants:
  static slots: &static
    - config:
        worker: |
          SLOT_TYPE_1 = cpus=1
          SLOT_TYPE_1_PARTITIONABLE = false
          NUM_SLOTS_TYPE_1 = 4
  more static slots: *static
  mixed slots:
    - config:
        ep1: |
          SLOT_TYPE_1 = cpus=2
          SLOT_TYPE_1_PARTITIONABLE = <bool>
          NUM_SLOTS_TYPE_1 = 2
          SLOT_TYPE_1_BACKFILL = <bool>
          CONSUMPTION_POLICY = <bool>
          MACHINE_RESOURCE_licenses = <1to5>
  policy:
    - config: {worker: "<policy> = <expression>\n<policy> = <expression>\nPOLLING_INTERVAL = 1\n"}
    - config: {worker: "START = random(<1to5>) == 0\nCLAIM_WORKLIFE = <seconds>\n"}
  preemption:
    - config:
        all: |
          PREEMPTION_REQUIREMENTS = true
          ALLOW_PSLOT_PREEMPTION = <bool>
          RANK = TARGET.JobPrio
          MAXJOBRETIREMENTTIME = <seconds>
  groups:
    - config:
        manager: |
          GROUP_NAMES = physics, physics.theory
          GROUP_QUOTA_physics = <1to5>
          GROUP_ACCEPT_SURPLUS = <bool>
          GROUP_AUTOREGROUP = <bool>
  cron hooks:
    - config:
        all: |
          STARTD_CRON_JOBLIST = probe
          STARTD_CRON_probe_EXECUTABLE = <program>
          STARTD_CRON_probe_MODE = <mode>
          STARTD_CRON_probe_PERIOD = <seconds>
          STARTD_CRON_probe_RECONFIG_RERUN = <bool>
          SCHEDD_CRON_JOBLIST = probe
          SCHEDD_CRON_probe_EXECUTABLE = /bin/echo
          SCHEDD_CRON_probe_ARGS = Value = <number>
          SCHEDD_CRON_probe_PERIOD = <seconds>
  job hooks:
    - config:
        worker: |
          STARTER_JOB_HOOK_KEYWORD = SITE
          SITE_HOOK_PREPARE_JOB = <program>
          SITE_HOOK_JOB_EXIT = <program>
          USER_JOB_WRAPPER = <program>
  hibernation:
    - config:
        manager: "COLLECTOR_PERSISTENT_AD_LOG = $(SPOOL)/offline_ads.log\n"
        ep2: |
          HIBERNATION_OVERRIDE_WOL = true
          HIBERNATE_CHECK_INTERVAL = 10
          HIBERNATE = ifThenElse(State == "Unclaimed", "RAM", "NONE")
  odd settings:
    - config: {all: "<setting>\n<setting>\n<setting>\n"}
  allocator: &allocator
    - environment: {MALLOC_PERTURB_: "165", GLIBC_TUNABLES: glibc.malloc.tcache_count=0}
  allocator again: *allocator

jobs:
  vanilla:
    - {submit: job.sub.j2, vars: {arguments: <seconds>, queue: <queue>, lines: [<command>, <maybe command>, <maybe command>]}}
  file transfer:
    - submit: job.sub.j2
      vars: {executable: script.sh, transfer: true, arguments: <seconds>, lines: [<transfer>, <transfer>, <maybe transfer>, <maybe command>]}
  parallel:
    - {submit: job.sub.j2, vars: {nodes: <1to5>, arguments: <seconds>, queue: <queue>, lines: [<maybe command>, <maybe command>]}}
    - {submit: job.sub.j2, vars: {nodes: "1", arguments: <macro>, queue: <queue>, lines: [<maybe command>]}}
  local and scheduler:
    - {submit: job.sub.j2, vars: {arguments: <seconds>, queue: <queue>, lines: [universe = local, <command>, <maybe command>]}}
    - {submit: job.sub.j2, vars: {arguments: <seconds>, queue: <queue>, lines: [universe = scheduler, <command>, <maybe command>]}}
  missing executable:
    - {submit: job.sub.j2, vars: {executable: /bin/missing, queue: <queue>, lines: [<maybe command>]}}
    - {submit: job.sub.j2, vars: {executable: /bin/missing, nodes: "2", queue: <queue>}}
  macros:
    - {submit: job.sub.j2, vars: {arguments: <macro>, cpus: <1to5>, queue: <queue>, lines: [<maybe command>]}}
    - {submit: job.sub.j2, vars: {arguments: $(item), cpus: <1to5>, queue: "item from (\n<seconds>\n1\n<macro>\n)"}}
  late materialization:
    - {submit: job.sub.j2, vars: {arguments: <macro>, queue: <queue>, lines: [max_materialize = <1to5>, <maybe command>]}}
    - {submit: job.sub.j2, vars: {arguments: <seconds>, queue: <queue>, lines: [max_idle = <1to5>, <command>, <maybe command>]}}
  dag:
    - submit: job<serial>.dag
      text: |
        JOB A node.sub
        JOB B node.sub
        JOB C <sub>
        <kind_of_node>
        PARENT <pair>
        PARENT <pair>
        <dag_command>
        <maybe dag_command>

actions:
  hold: [{run: condor_hold <job>}]
  release: [{run: condor_release <job>}]
  remove: [{run: condor_rm <job>}, {run: condor_rm <cluster>}, {run: condor_rm <cluster>; condor_rm -reason again <cluster>}]
  vacate: [{run: condor_vacate_job <job>}, {run: condor_vacate_job -fast <job>}, {run: timeout 5 condor_vacate -all, user: root}]
  suspend: [{run: condor_suspend <job>}, {run: condor_continue <job>}]
  edit:
    - run: condor_qedit <cluster> <attribute> '<expression>'
    - run: condor_qedit <cluster> <attribute> <number>
    - run: condor_prio -p <1to5> <cluster>
    - run: condor_now <cluster>.1 <cluster>.0
    - run: condor_transfer_data <cluster>
  query:
    - run: condor_q -better-analyze <cluster> > /dev/null
    - run: condor_q -factory -autocluster
    - run: condor_history -name ap -limit 3 -constraint '<expression>'
    - run: condor_status -direct <worker> -constraint '<expression>'
  priorities:
    - {run: condor_userprio -setfactor alice@batchlab <1to5>, user: root}
    - {run: condor_userprio -delete alice@batchlab, user: root}
    - {run: condor_qusers -disable alice; condor_qusers -enable alice, user: root}
  drain:
    - {run: condor_drain -fast -resume-on-completion slot1@<worker>, user: root}
    - {run: "condor_drain -graceful -start '<expression>' slot1@<worker>", user: root}
    - {run: condor_drain -cancel slot1@<worker>, user: root}
  reconfigure: [{reconfigure: <setting>}]
  restart: [{restart: <daemon>, fast: true}, {restart: schedd, fast: true}]
  fast shutdown:
    - repeat: 1
      steps: [{stop: schedd, fast: true}, {restart: startd, node: <worker>, fast: true}, {start: schedd}]
  pause: [{repeat: 1, steps: [{pause: startd, node: ep1}, {sleep: <1to5>}, {resume: startd, node: ep1}]}]
  partition:
    - {repeat: 1, steps: [{partition: [ap, <worker>]}, {sleep: <1to5>}, {heal: all}]}
    - {repeat: 1, steps: [{partition: [cm, all]}, {sleep: <1to5>}, {heal: all}]}
    - {repeat: 1, steps: [{partition: [ap, <worker>]}, {restart: schedd, fast: true}, {sleep: <1to5>}, {heal: all}]}
  lose a node: [{lose: ep2}]

# These are slow, or leave the pool less able to run jobs.
rare: [reconfigure, restart, fast shutdown, pause, partition, lose a node]
pauses: 0.3
between: [{sleep: 1}, {sleep: 2}, {sleep: 3}]
