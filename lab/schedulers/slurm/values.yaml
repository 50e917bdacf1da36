# What each <name> in grammar.yaml may stand for.
job: [<id>, <id>, <id>, <id>, <id>_1, <id>+1]
id: ["$(squeue -ho %F -t R | head -1)", "$(squeue -ho %F -t PD | head -1)", "$(squeue -ho %F -S -i | head -1)",
     "$(squeue -ho %F -S -i | head -1)", "$(squeue -ho %F -t all | tail -1)"]
earlier: ["1", "2", "3", "5", "8", "13", "21"]
small: ["1", "1", "2", "2", "3", "4"]
number: ["<small>", "<small>", "0", "<small>", "0", "-1", "100", "65536", "4294967295"]
seconds: ["0", "0", "1", "2", "600"]
odd: ['""', "", ",", nosuch, "a,b"]
partition: [debug, debug, extra, spare, spare]
partitions: [<partition>, "<partition>,<partition>", "<partition>,<partition>", <odd>]
worker: [n1, n2]
node: [n1, n2, n1, n2, c1]
nodes: [<node>, <node>, "n[1-2]", ALL, "<node>,<node>", <odd>, <odd_nodes>]
odd_nodes: ["n[2-1]", "n[1", "n[1-9]"]
some_nodes: [Nodes=n1, Nodes=ALL]
reservation: [r1, r1, r2]
soon: [now, now+2, now+60, tomorrow]
time: [<soon>, <soon>, <soon>, now, "2000-01-01"]
duration: ["1", "5", "0", "0:02", UNLIMITED, "400-0"]
feature: [fast, big, "fast&big", "fast|big", "[fast|big]", "[fast*1&big*1]", "fast*2", "(fast|big)&fast", <odd>]
licence: [matlab, "matlab:2", "ansys,matlab", "matlab|ansys", "matlab:<number>", <odd>]
gres: ["gpu:1", "gpu:<number>", "bandwidth:1", "bandwidth:<number>", none, <odd>]
dependency: ["after:<earlier>", "afterok:<earlier>", "afternotok:<earlier>", "afterany:<earlier>:<earlier>", "aftercorr:<earlier>", "after:<earlier>+1",
             "afterok:<earlier>?afterany:<earlier>", "expand:<earlier>", singleton, <odd>]
array: ["1-3", "0-20%2", "1,5,9", "1-9:4", "0-0", "1-3%0"]
yes_no: ["YES", "NO"]
preempt: ["OFF", CANCEL, REQUEUE, SUSPEND, GANG, "SUSPEND,GANG"]
option:
  - --nodes=<small>
  - --nodes=<small>-<small>
  - --nodes=1,2
  - --ntasks=<number>
  - --ntasks-per-node=<number>
  - --ntasks-per-core=<number>
  - --ntasks-per-socket=<number>
  - --ntasks-per-gpu=<number>
  - --cpus-per-task=<number>
  - --cpus-per-gpu=<number>
  - --mincpus=<number>
  - --sockets-per-node=<number>
  - --threads-per-core=<number>
  - --core-spec=<number>
  - --thread-spec=<number>
  - --mem=<number>
  - --mem-per-cpu=<number>
  - --tmp=<number>
  - --gres=<gres>
  - --tres-per-task=cpu=<number>
  - --partition=<partitions>
  - --partition=<partitions>
  - --nodelist=<nodes>
  - --exclude=<nodes>
  - --constraint=<feature>
  - --prefer=<feature>
  - --reservation=<reservation>
  - --reservation=<reservation>,<reservation>
  - --reservation=<odd>
  - --time=<duration>
  - --time-min=<duration>
  - --begin=<time>
  - --deadline=<time>
  - --distribution=<distribution>
  - --switches=<number>
  - --segment=<number>
  - --signal=B:USR1@<number>
  - --nice=<number>
  - --qos=<odd>
  - --qos=normal,normal
  - --account=<odd>
  - --wckey=<odd>
  - --mcs-label=<odd>
  - --chdir=/missing
  - --input=missing
  - --output=/missing/%j
  - --hold
  - --requeue
  - --no-kill
  - --overcommit
  - --oversubscribe
  - --spread-job
  - --use-min-nodes
  - --stepmgr
  - --kill-on-invalid-dep=yes
step_option: [--ntasks=<small>, --ntasks=<number>, --cpus-per-task=<small>, --nodes=<small>, --overcommit, --overcommit, --overlap,
              --exact, --exclusive, --relative=<small>, --nodelist=<nodes>, --distribution=<distribution>, <option>]
step: ["srun <step_option> <step_option> <maybe step_option> sleep <small>"]
size: [--nodes=2, --exclusive, --ntasks=4]
distribution: [block, cyclic, arbitrary, plane=<number>, "cyclic:cyclic", "block,pack"]
job_field:
  [TimeLimit=<duration>, TimeMin=<duration>, Partition=<partitions>, NumNodes=<number>, NumCPUs=<number>, NumTasks=<number>,
   CPUsPerTask=<number>, MinMemoryNode=<number>, NodeList=<nodes>, ReqNodeList=<nodes>, ExcNodeList=<nodes>, "Features='<feature>'",
   "Prefer='<feature>'", "Licenses='<licence>'", Gres=<gres>, "Dependency='<dependency>'", ReservationName=<reservation>,
   ReservationName=<odd>, StartTime=<time>, EndTime=<time>, Deadline=<time>, Priority=<number>, Nice=<number>, QOS=<odd>,
   Account=<odd>, WCKey=<odd>, Contiguous=<yes_no>, OverSubscribe=<yes_no>, ArrayTaskThrottle=<number>, CoreSpec=<number>,
   JobName=<odd>, Extra=<odd>, Switches=<number>, TasksPerNode=<number>, StdOut=<odd>]
partition_field:
  [Nodes=<nodes>, Nodes=<nodes>, Nodes+=<node>, Nodes-=<node>, State=<partition_state>, Default=<yes_no>, MaxTime=<duration>,
   DefaultTime=<duration>, MinNodes=<number>, MaxNodes=<number>, MaxCPUsPerNode=<number>, MaxCPUsPerSocket=<number>,
   DefMemPerCPU=<number>, MaxMemPerCPU=<number>, MaxMemPerNode=<number>, PriorityTier=<number>, PriorityJobFactor=<number>,
   PreemptMode=<preempt>, OverSubscribe=<share>, Alternate=<partition>, AllowGroups=<odd>, AllowAccounts=<odd>, AllowQos=<odd>,
   DenyQos=<odd>, QOS=<odd>, AllocNodes=<nodes>, TRESBillingWeights=<odd>, TRESBillingWeights=CPU=<number>, LLN=<yes_no>,
   ExclusiveUser=<yes_no>, ReqResv=<yes_no>, GraceTime=<number>, JobDefaults=<odd>, CpuBind=<odd>, PowerDownOnIdle=<yes_no>]
partition_state: [UP, DOWN, DRAIN, INACTIVE]
share: ["NO", "YES:2", "FORCE:<number>", EXCLUSIVE]
resource: [Nodes=n2, NodeCnt=1, CoreCnt=<small>, "Licenses=matlab:1", Nodes=ALL PartitionName=extra Flags=PART_NODES]
flags: [Flags=<flag>]
reserved: [<resource>, <resource>, Nodes=<nodes>, NodeCnt=<number>, CoreCnt=<number>, "Licenses='<licence>'", PartitionName=<partition>,
           TRES=cpu=<number>, TRESPerNode=gres/<gres>]
reservation_field:
  [<reserved>, <reserved>, Flags=<flag>, Flags=<flag>, "Flags=<flag>,<flag>", Flags-=<flag>, Nodes+=<node>, Nodes-=<node>,
   StartTime=<time>, EndTime=<time>, Duration=<duration>, "Features='<feature>'", Users=<odd>, Users-=alice, Users+=root,
   Nodes=<odd>, PartitionName=<odd>, Licenses=<odd>, Groups=<odd>, Accounts=<odd>, MaxStartDelay=<duration>, Skip]
flag: [MAINT, OVERLAP, IGNORE_JOBS, DAILY, HOURLY, WEEKLY, ANY_NODES, STATIC_ALLOC, PART_NODES, TIME_FLOAT, REPLACE,
       REPLACE_DOWN, FLEX, MAGNETIC, PURGE_COMP, PURGE_COMP=0:01, NO_HOLD_JOBS_AFTER, LICENSE_ONLY, USER_DELETE]
node_field:
  [State=<node_state> Reason=hunt, State=<node_state> Reason=hunt, State=RESUME, State=RESUME, Weight=<number>,
   AvailableFeatures=<node_feature>, ActiveFeatures=<node_feature>, Gres=<gres>, Comment=<odd>, Extra=<odd>, CpuBind=<odd>,
   State=DOWN Reason=hunt ResumeAfter=<number>]
node_feature: [fast, big, "fast,big", <odd>]
node_state: [DRAIN, DOWN, FAIL, FUTURE, IDLE, UNDRAIN, NoResp, POWER_DOWN, POWER_DOWN_FORCE, POWER_UP, CANCEL_REBOOT]
new_node: [CPUs=<number>, Sockets=<number>, RealMemory=<number>, Features=<node_feature>, Gres=<gres>, CoreSpecCount=<number>]
signal: [KILL, STOP, CONT, USR1]
program: [/bin/true, /bin/true, /bin/false]
scheduling: [bf_interval=1, bf_continue, bf_busy_nodes, bf_licenses, bf_one_resv_per_job, bf_running_job_reserve, defer,
             bf_max_job_part=1, bf_max_job_user=1, bf_hetjob_immediate, enable_user_top, pack_serial_at_end, bf_topopt_enable,
             default_queue_depth=1, kill_invalid_depend, nohold_on_prolog_fail, extra_constraints]
setting:
  - SchedulerParameters=bf_interval=1,<scheduling>,<scheduling>
  - SchedulerType=sched/builtin
  - <tuning>
  - <tuning>
  - <tuning>
  - JobSubmitPlugins=<submit_plugin>
  - SelectTypeParameters=<consumable>
  - EnforcePartLimits=<enforce>
  - PriorityType=priority/<priority>
  - PriorityWeightJobSize=<number>
  - PriorityFlags=<priority_flag>
  - DefMemPerCPU=<small>
  - MaxMemPerCPU=<small>
  - MinJobAge=2
  - MaxArraySize=<small>
  - MaxStepCount=<small>
  - OverTimeLimit=<small>
  - JobRequeue=0
  - PreemptParameters=<preemption>,<preemption>
  - JobAcctGatherType=jobacct_gather/linux
  - RequeueExit=0
  - Licenses=<licence>
  - Licenses=
  - PrologFlags=<prolog_flag>
  - SlurmctldParameters=<controller>
  - PartitionName=extra Nodes=<nodes>
  - PartitionName=spare <partition_field>
consumable: [CR_CPU, CR_Core_Memory, CR_Socket, CR_CPU_Memory, "CR_Core,CR_LLN", "CR_Core,CR_Pack_Nodes", "CR_Core,CR_ONE_TASK_PER_CORE"]
preemption: [reorder_count=<small>, strict_order, youngest_first, min_exempt_priority=<small>, reclaim_licenses]
submit_plugin: [all_partitions, require_timelimit, throttle, nosuch]
enforce: [ALL, ANY]
priority: [basic, multifactor]
priority_flag: [SMALL_RELATIVE_TO_TIME, ACCRUE_ALWAYS, CALCULATE_RUNNING]
prolog_flag: [Alloc, "Alloc,NoHold", Serial, "Alloc,DeferBatch"]
controller: [enable_configless, idle_on_node_suspend, cloud_reg_addrs, enable_job_state_cache,
             "rl_enable,rl_bucket_size=100000,rl_refill_period=<number>", "rl_enable,rl_bucket_size=100000,rl_table_size=<number>"]
edge: ["0", "0", "1", "2", "-1", "65536", "4294967295"]
tuning:
  - SchedulerParameters=bf_interval=1,<scheduling_limit>=<edge>,<scheduling_limit>=<edge>,<scheduling_limit>=<edge>
  - SlurmctldParameters=rl_enable,<rate_limit>=<edge>
  - SlurmctldParameters=<controller_limit>=<edge>
  - SlurmdParameters=config_overrides,<connection_limit>=<edge>
  - <limit>=<edge>
  - <limit>=<edge>
scheduling_limit:
  [bf_resolution, bf_window, bf_window_linear, bf_max_time, bf_max_job_test, bf_max_job_start, bf_max_job_array_resv,
   bf_max_job_user_part, bf_node_space_size, bf_yield_interval, bf_yield_sleep, bf_min_age_reserve, bf_min_prio_reserve,
   bf_job_part_count_reserve, build_queue_timeout, max_array_tasks, max_depend_depth, max_rpc_cnt, max_sched_time,
   max_switch_wait, partition_job_depth, requeue_delay, sched_interval, sched_max_job_start]
rate_limit: [rl_refill_period, rl_refill_rate, rl_table_size, rl_log_freq]
connection_limit: [conmgr_threads, conmgr_max_connections]
controller_limit: [<connection_limit>, power_save_interval, power_save_min_interval, max_powered_nodes]
limit:
  [TreeWidth, SchedulerTimeSlice, PriorityCalcPeriod, PriorityMaxAge, PriorityDecayHalfLife, FairShareDampeningFactor,
   MaxJobCount, MaxArraySize, MaxTasksPerNode, MaxNodeCount, FirstJobId, EpilogMsgTime, BatchStartTimeout, CompleteWait,
   InactiveLimit, KillWait, ResvOverRun, VSizeFactor, WaitTime, MaxBatchRequeue, PrologEpilogTimeout, GroupUpdateTime]
debug_flag:
  [Accrue, Agent, Backfill, BackfillMap, CPU_Bind, Dependency, Gang, Gres, Hetjob, License, NodeFeatures, Power, Priority,
   Protocol, Reservation, Route, SelectType, Steps, Switch, TraceJobs, Triggers]
debug_flags: ["<debug_flag>,<debug_flag>,<debug_flag>,<debug_flag>,<debug_flag>,<debug_flag>"]
exempt: [<nodes>, "<nodes>:<edge>"]
trigger: [--node --down, --node=<node> --up, --node --drained, --node --idle, --reconfig, --jobid=<id> --fini, --jobid=<id> --time]
schedule: ["* * * * *", "@hourly", "*/<edge> * * * *", "0 0 31 2 *", "<edge>-<edge> * * * *"]
