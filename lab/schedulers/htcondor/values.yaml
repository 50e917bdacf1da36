# What each <name> in grammar.yaml may stand for.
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
