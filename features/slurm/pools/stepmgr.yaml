# Each job manages its own steps, salloc starts a shell on a node, and tasks are packed and measured.
workers: 3
with: [shared-home]
config:
  all: |
    SchedulerParameters=batch_sched_delay=0,sched_min_interval=100000
    SlurmctldParameters=enable_stepmgr
    PrologFlags=Contain
    LaunchParameters=use_interactive_step
    SelectTypeParameters=CR_CPU_Memory,CR_Pack_Nodes
    DefMemPerCPU=100
    JobAcctGatherType=jobacct_gather/linux
    MpiParams=ports=12000-12999
    MaxStepCount=12
    MaxTasksPerNode=16
    NodeName=n[1-3] Sockets=1 CoresPerSocket=16 ThreadsPerCore=1 RealMemory=16000
