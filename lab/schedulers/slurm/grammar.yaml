# What a hunt may do to a Slurm pool: the options of sbatch, scontrol and slurm.conf, with right and wrong values.
# docs/hunt.md describes this file.
length: [150, 300]
job_id: 'Submitted batch job (\d+)'
started: {log: log/slurmctld.log, matches: '(?:Allocate|Started) JobId=(\d+)'}

pool:
  workers: 2
  config:
    all: |
      MessageTimeout=3
      KillWait=1
      ScronParameters=enable
      Licenses=matlab:2,ansys:1
      SchedulerParameters=bf_interval=1,batch_sched_delay=0,sched_min_interval=0
      PartitionName=extra Nodes=n2

config_variants:
  features and resources:
    - config:
        all: |
          GresTypes=gpu,bandwidth
          NodeName=n1 CPUs=4 Sockets=2 CoresPerSocket=2 RealMemory=4096 Features=fast Gres=bandwidth:2
          NodeName=n2 CPUs=4 Sockets=1 CoresPerSocket=2 ThreadsPerCore=2 RealMemory=2048 Features=big
  dynamic nodes: &dynamic
    - config: {all: "MaxNodeCount=8\nTreeWidth=65533\n"}
  more dynamic nodes: *dynamic
  preemption:
    - config: {all: "PreemptType=preempt/partition_prio\nPreemptMode=REQUEUE\nPartitionName=extra Nodes=ALL PriorityTier=5\n"}
    - config: {all: "PreemptType=preempt/partition_prio\nPreemptMode=SUSPEND,GANG\nPartitionName=extra Nodes=ALL PriorityTier=5\n"}
  gang scheduling:
    - config: {all: "PreemptMode=GANG\nSchedulerTimeSlice=5\nPartitionName=debug Nodes=ALL Default=YES OverSubscribe=FORCE:2\n"}
  whole nodes:
    - config: {all: "SelectType=select/linear\nSelectTypeParameters=CR_Memory\n"}
  topology:
    - config: {all: "TopologyPlugin=topology/tree\n"}
      files: {all: {/etc/slurm/topology.conf: "SwitchName=s1 Nodes=n1\nSwitchName=s2 Nodes=n2\nSwitchName=top Switches=s1,s2\n"}}
    - config: {all: "TopologyPlugin=topology/block\n"}
      files: {all: {/etc/slurm/topology.conf: "BlockName=b1 Nodes=n1\nBlockName=b2 Nodes=n2\nBlockSizes=1\n"}}
  hooks:
    - config: {all: "Prolog=<program>\nEpilog=<program>\nPrologSlurmctld=<program>\nEpilogSlurmctld=<program>\n"}
    - config: {all: "HealthCheckProgram=<program>\nHealthCheckInterval=2\nResvProlog=<program>\nResvEpilog=<program>\n"}
    - config: {all: "HealthCheckProgram=<program>\nHealthCheckInterval=<edge>\nHealthCheckNodeState=CYCLE,ANY\n"}
  power saving:
    - config: {all: "SuspendProgram=/bin/true\nResumeProgram=<program>\nSuspendTime=30\nResumeTimeout=5\nSuspendTimeout=2\n"}
    - config: {all: "SuspendProgram=/bin/true\nResumeProgram=<program>\nSuspendTime=<small>\nSuspendExcNodes=<exempt>\nResumeRate=<edge>\n"}
  quick backfill: &backfill
    - config: {all: "SchedulerParameters=bf_interval=1,<scheduling>\n"}
  more quick backfill: *backfill
  controller:
    - config: {all: "SlurmctldParameters=<controller>\n"}
  tuning: &tuning
    - config: {all: "<tuning>\n"}
  more tuning: *tuning
  debug logging:
    - config: {all: "DebugFlags=<debug_flags>\nSlurmctldDebug=debug\n"}
  odd settings:
    - config: {all: "<setting>\n<setting>\n"}
  allocator: &allocator
    - environment: {MALLOC_PERTURB_: "165", GLIBC_TUNABLES: glibc.malloc.tcache_count=0}
  allocator again: *allocator

# So that later actions have something to act on.
opening:
  - {run: scontrol create PartitionName=spare <maybe some_nodes>, user: root}
  - run: scontrol create ReservationName=r1 StartTime=<soon> Duration=60 Users=alice <resource> <maybe flags>
    user: root

jobs:
  batch:
    - {submit: sleep.sbatch.j2, vars: {seconds: <seconds>, options: [<option>, <maybe option>, <maybe option>]}}
  array:
    - {submit: sleep.sbatch.j2, vars: {seconds: <seconds>, options: [--array=<array>, <maybe option>, <maybe option>]}}
  contiguous:
    - {submit: sleep.sbatch.j2, vars: {seconds: <seconds>, options: [--contiguous, --ntasks=<small>, <maybe option>]}}
  exclusive:
    - {submit: sleep.sbatch.j2, vars: {seconds: <seconds>, options: [--exclusive, <option>, <maybe option>]}}
    - {submit: sleep.sbatch.j2, vars: {seconds: <seconds>, options: [--exclusive=user, <option>]}}
  oversized:
    - {submit: sleep.sbatch.j2, vars: {options: [--nodes=<number>, --ntasks=<number>, <maybe option>]}}
  dependency:
    - {submit: sleep.sbatch.j2, vars: {seconds: <seconds>, options: [--dependency=<dependency>, <maybe option>]}}
  several partitions:
    - {submit: sleep.sbatch.j2, vars: {seconds: <seconds>, options: ["--partition=<partition>,<partition>", <maybe option>]}}
  reserved:
    - {submit: sleep.sbatch.j2, vars: {seconds: <seconds>, options: [--reservation=<reservation>, <maybe option>]}}
  licence:
    - {submit: sleep.sbatch.j2, vars: {seconds: <seconds>, options: [--licenses=<licence>, <maybe option>]}}
  heterogeneous:
    - {submit: sleep.sbatch.j2, vars: {seconds: <seconds>, options: [<option>, hetjob, <option>]}}
  steps:
    - {submit: sleep.sbatch.j2, vars: {command: srun <option> sleep <seconds>, seconds: "1", options: [--ntasks=<small>, <maybe option>]}}
    - {submit: sleep.sbatch.j2, vars: {command: srun <option> /bin/missing, seconds: "1", options: [--nodes=2]}}
    - {submit: sleep.sbatch.j2, vars: {command: <step> & <step> & <step>; wait, seconds: "0", options: [<size>]}}
  interactive:
    - run: timeout 2 srun --immediate=1 '<option>' '<option>' true
    - run: timeout 2 salloc --immediate=1 --no-shell '<option>' '<option>'

actions:
  allocate at once:
    - run: timeout 1 salloc --immediate --no-shell '<option>' '<option>' '<option>'
  estimate:
    - run: sbatch --test-only '<option>' '<option>' --wrap true
    - run: sbatch --test-only --partition=<partition>,<partition> <maybe size> --wrap true
  hold: [{run: scontrol hold <job>}, {run: scontrol uhold <job>, user: root}]
  release: [{run: scontrol release <job>, user: root}]
  remove: [{run: scancel <job>}, {run: timeout 3 scancel --signal=<signal> --full <job>}, {run: scancel --partition=<partition>}]
  clear:
    - {run: scancel --user=alice; scontrol update NodeName=n1 State=RESUME; scontrol update NodeName=n2 State=RESUME, user: root}
  requeue: [{run: scontrol requeue <job>}, {run: scontrol requeuehold <job>, user: root}]
  suspend: [{run: scontrol suspend <job>, user: root}, {run: scontrol resume <job>, user: root}]
  edit:
    - run: scontrol update JobId=<job> <job_field>
    - {run: scontrol update JobId=<job> <job_field> <maybe job_field>, user: root}
    - {run: scontrol update StepId=<id>.0 TimeLimit=<duration>, user: root}
    - {run: scontrol top <job>, user: root}
  query:
    - run: squeue --start; sinfo --reservation; sprio; sshare; sdiag > /dev/null
    - run: scontrol --details show job <id>; scontrol show step; scontrol show topology; scontrol show licenses
    - run: scontrol write batch_script <id> -; timeout 3 sstat --allsteps --jobs=<id>
  trigger:
    - {run: runuser -u slurm -- strigger --set <trigger> --program=<program> --offset=<edge>, user: root}
    - {run: strigger --get; strigger --clear --user=slurm, user: root}
  crontab:
    - run: printf '#SCRON %s\n%s true\n' '<option>' '<schedule>' | scrontab -
    - run: scrontab -r
  message:
    - {run: scontrol notify <job> hello, user: root}
    - run: timeout 2 sbcast --force --jobid=<id> /bin/true /tmp/sent
  logging: [{run: scontrol setdebugflags +<debug_flag> +<debug_flag>, user: root}]
  exempt from power saving:
    - {run: scontrol update SuspendExcNodes=<exempt>, user: root}
    - {run: scontrol update SuspendExcParts=<partitions>, user: root}
  create partition:
    - run: scontrol delete PartitionName=spare; scontrol create PartitionName=spare <maybe some_nodes> <maybe partition_field>
      user: root
  update partition: [{run: scontrol update PartitionName=<partition> <partition_field> <maybe partition_field>, user: root}]
  delete partition: [{run: scontrol delete PartitionName=<partition>, user: root}]
  create reservation:
    - run: scontrol create ReservationName=<reservation> StartTime=<time> Duration=<duration> Users=alice <reserved> <maybe reservation_field>
      user: root
    - run: scontrol create ReservationName=r1 StartTime=<soon> Duration=60 Users=alice <resource> <maybe flags>
      user: root
  update reservation: [{run: scontrol update ReservationName=<reservation> <reservation_field> <maybe reservation_field>, user: root}]
  delete reservation: [{run: scontrol delete ReservationName=<reservation>, user: root}]
  create node:
    - {run: scontrol create NodeName=c1 State=CLOUD <maybe new_node>, user: root}
    - {run: scontrol create NodeName=c1 State=FUTURE <maybe new_node>, user: root}
  update node: [{run: scontrol update NodeName=<nodes> <node_field>, user: root}]
  drain: [{run: scontrol update NodeName=<node> State=DRAIN Reason=hunt, user: root}]
  delete node: [{run: scontrol delete NodeName=c1, user: root}, {run: scontrol delete NodeName=<nodes>, user: root}]
  reconfigure: [{reconfigure: <setting>}, {run: scontrol reconfigure, user: root}]
  restart: [{restart: slurmctld}, {restart: slurmd, node: n1}]
  pause: [{repeat: 1, steps: [{pause: slurmd, node: n1}, {sleep: <small>}, {resume: slurmd, node: n1}]}]
  partition:
    - {repeat: 1, steps: [{partition: [ctl, <worker>]}, {sleep: <small>}, {heal: all}]}
    - repeat: 1
      steps: [{partition: [<worker>, all]}, {run: scancel <job>}, {run: timeout 2 srun --nodes=2 true}, {heal: all}]
  lose a node: [{lose: n2}]

# These are slow, or leave the pool less able to run jobs.
rare: [reconfigure, restart, pause, partition, lose a node, interactive, clear]
pauses: 0.1
between:
  - sleep: 0.3
  - sleep: 1
  # An admin tidies up, or a round would soon reject everything.
  - run: |
      scontrol create PartitionName=debug
      scontrol update PartitionName=debug Default=YES State=UP Nodes=ALL
      scontrol update NodeName=ALL State=RESUME
    user: root
