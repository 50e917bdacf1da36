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

words:
  job: ["<cluster>", "<cluster>", "<cluster>.0", "<cluster>.1", "-all", "alice", "-constraint 'JobStatus == <1to5>'"]
  cluster: ["1", "2", "3", "4", "5", "6", "8"]
  1to5: ["1", "2", "3", "4", "5"]
  seconds: ["0", "1", "2", "3", "600", "600"]
  bool: ["true", "false"]
  expression: ["true", "false", undefined, error, "1/0", '"text"', "random(2) == 0", "time() % 4 < 2", "{}", "[a = 1]", NoSuchAttr]
  number: ["0", "1", "2", "-1", "1.5", "99999999999", undefined]
  file: [script.sh, node.sub, missing.txt, missing/, /dev/null, /etc, ./, "site://host/file", "file:///missing", "nosuch://x/y"]
  macro: ["$$(OpSys)", "$$(NoSuchAttr)", "$$(NoSuchAttr:1)", "$$([ 1 + 1 ])", "$$([ 1 + ])", "$$([ Nothing ])", "$$()", "$$([])",
          "$(Process)", "$(Undefined)", "$INT(item)", "$REAL(item)", "$CHOICE(item, a, b)", "$SUBSTR(item, 9, -9)",
          "$RANDOM_INTEGER(1, item)", "$RANDOM_CHOICE()", "$ENV(NOSUCH)", "$Fnx(item)"]
  queue: ["1", "1", "2", "2", "4", "item in (1, 2, 3)", "item in (0, 1, x)", "2 item in (a, b)", "item matching *.sub"]
  command:
    - request_cpus = <1to5>
    - request_memory = <number>
    - request_disk = <expression>
    - request_gpus = 1
    - request_licenses = <number>
    - requirements = <expression>
    - rank = <expression>
    - priority = <number>
    - hold = true
    - leave_in_queue = <expression>
    - periodic_hold = <expression>
    - periodic_release = <expression>
    - periodic_remove = <expression>
    - periodic_vacate = <expression>
    - on_exit_hold = <expression>
    - on_exit_remove = <expression>
    - max_retries = <1to5>
    - allowed_execute_duration = <1to5>
    - allowed_job_duration = <1to5>
    - job_lease_duration = <number>
    - job_max_vacate_time = <number>
    - max_job_retirement_time = <number>
    - keep_claim_idle = <seconds>
    - next_job_start_delay = <1to5>
    - deferral_time = time() + <number>
    - cron_minute = *
    - concurrency_limits = licence:<number>
    - concurrency_limits_expr = <expression>
    - accounting_group = <group>
    - nice_user = true
    - batch_name = <macro>
    - environment = X=<macro>
    - +Note = "<macro>"
    - +JobSetName = <expression>
    - job_machine_attrs = Name, NoSuchAttr
    - job_ad_information_attrs = Owner, NoSuchAttr
    - kill_sig = <signal>
    - want_graceful_removal = true
    - want_io_proxy = true
    - noop_job = <expression>
    - checkpoint_exit_code = 0
    - notification = always
    - coresize = <number>
    - image_size = <number>
    - <transfer>
  transfer:
    - transfer_input_files = <file>
    - transfer_input_files = <file>, <file>
    - transfer_input_files = <macro>
    - transfer_output_files = <file>
    - transfer_output_remaps = "out.txt = <file>"
    - transfer_checkpoint_files = <file>
    - transfer_plugins = site=plugin.sh
    - output_destination = <file>
    - input = <file>
    - output = <file>
    - stream_output = true
    - when_to_transfer_output = <when>
    - should_transfer_files = <should>
    - preserve_relative_paths = true
    - max_transfer_input_mb = <number>
    - encrypt_input_files = <file>
    - copy_to_spool = true
  when: [on_exit, on_exit_or_evict, on_success]
  should: ["yes", "no", if_needed]
  group: [physics, physics.theory, nosuch, "a..b"]
  signal: [SIGTERM, SIGKILL, SIGSTOP, "0"]
  node: [A, B, C, D]
  pair: [A CHILD B, A CHILD B C, A B CHILD C, A B CHILD C D, B CHILD C, B CHILD D, C CHILD D, A CHILD C D, B C CHILD D, D CHILD A]
  kind_of_node: [JOB D node.sub, JOB D node.sub NOOP, JOB D node.sub DONE, JOB D failing.sub, JOB D missing.sub,
                 SUBDAG EXTERNAL D inner.dag, SPLICE D inner.dag]
  dag_command:
    - RETRY <node> <number>
    - RETRY ALL_NODES 1 UNLESS-EXIT 1
    - SCRIPT <script> <node> <program>
    - SCRIPT DEFER 1 1 PRE <node> <program>
    - PRE_SKIP <node> <1to5>
    - VARS <node> item="<macro>"
    - PRIORITY <node> <number>
    - "CATEGORY <node> few\nMAXJOBS few <number>"
    - ABORT-DAG-ON <node> <1to5> RETURN 1
    - DONE <node>
    - FINAL F <sub>
    - SERVICE S <sub>
    - PROVISIONER P <sub>
    - SAVE_POINT_FILE <node>
    - NODE_STATUS_FILE status 1 ALWAYS-UPDATE
    - JOBSTATE_LOG states
    - DOT graph UPDATE
    - INCLUDE inner.dag
  script: [PRE, POST, HOLD]
  program: [/bin/true, /bin/false, /bin/missing]
  sub: [node.sub, failing.sub, missing.sub]
  attribute: [RequestCpus, RequestMemory, Requirements, JobPrio, Arguments, Cmd, Iwd, MinHosts, MaxHosts, JobLeaseDuration,
              UserLog, TransferInput, AccountingGroup, JobMaterializeLimit, JobMaterializePaused, Rank, RemoteHosts, CurrentHosts]
  daemon: [schedd, schedd, startd, negotiator, collector]
  worker: [ep1, ep2]
  policy: [START, SUSPEND, CONTINUE, PREEMPT, KILL, WANT_SUSPEND, WANT_VACATE, WANT_HOLD, IS_OWNER, RANK, SLOT_WEIGHT]
  emptied: [STARTD_ATTRS, SCHEDD_ATTRS, SUBMIT_ATTRS, HISTORY, EVENT_LOG, UID_DOMAIN, FILESYSTEM_DOMAIN, FILETRANSFER_PLUGINS,
            GROUP_NAMES, DedicatedScheduler, JOB_TRANSFORM_NAMES, STARTD_JOB_ATTRS, SLOT_WEIGHT, PREEMPTION_REQUIREMENTS]
  limit: [MAX_JOBS_RUNNING, MAX_JOBS_PER_OWNER, CLAIM_WORKLIFE, JOB_START_COUNT, JOB_START_DELAY, JOB_STOP_DELAY, MAX_HISTORY_LOG,
          MAX_CONCURRENT_UPLOADS, MAX_SHADOW_EXCEPTIONS, UNUSED_CLAIM_TIMEOUT, MAXJOBRETIREMENTTIME, SHADOW_WORKLIFE,
          MAX_RUNNING_SCHEDULER_JOBS_PER_OWNER, QUEUE_CLEAN_INTERVAL, MATCH_TIMEOUT, LICENCE_LIMIT, KILLING_TIMEOUT]
  setting:
    - <policy> = <expression>
    - <limit> = <seconds>
    - <emptied> =
    - SYSTEM_PERIODIC_<periodic> = <expression>
    - PREEMPTION_REQUIREMENTS = <expression>
    - NEGOTIATOR_PRE_JOB_RANK = <expression>
    - NEGOTIATOR_CONSIDER_PREEMPTION = <bool>
    - CLAIM_PARTITIONABLE_LEFTOVERS = <bool>
    - ALLOW_PSLOT_PREEMPTION = <bool>
    - USE_JOBSETS = <bool>
    - START_LOCAL_UNIVERSE = <expression>
    - START_VANILLA_UNIVERSE = <expression>
  periodic: [HOLD, RELEASE, REMOVE, VACATE]
  cron: [STARTD, SCHEDD]
  mode: [Periodic, WaitForExit, OneShot, OnDemand]

surroundings:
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
  remove: [{run: condor_rm <job>}, {run: condor_rm <cluster>}, {run: condor_rm <cluster>; condor_rm -forcex <cluster>}]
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
  lose a node: [{lose: ep2}]

pauses: 0.3
between: [{sleep: 1}, {sleep: 2}, {sleep: 3}]
