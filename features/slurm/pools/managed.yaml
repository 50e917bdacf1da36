# Limits are enforced, and n1 and n2 are so large that no job waits for a core. n3 is for the scenario of QOS preemption.
# Each license belongs to one scenario.
workers: 3
with: [accounting, rest, shared-home]
users: [bob]
gpus: 2
config:
  all: |
    NodeName=n[1-2] CPUs=64 Sockets=2 CoresPerSocket=32 ThreadsPerCore=1 RealMemory=65536 TmpDisk=1000 Gres=gpu:2 Features=fast,big
    PartitionName=debug Nodes=n[1-2] Default=YES
    PartitionName=short Nodes=n[1-2] MaxTime=60 DefaultTime=10 PriorityJobFactor=7
    PartitionName=closed Nodes=n[1-2] State=DOWN
    AccountingStorageEnforce=associations,limits,qos,safe
    AccountingStorageTRES=gres/gpu,license/counted
    AccountingStoreFlags=job_comment,job_env,job_extra,job_script
    JobAcctGatherType=jobacct_gather/linux
    Licenses=any:100,other:100,counted:10,scarce:2,reserved:4
    PreemptType=preempt/qos
    PreemptMode=CANCEL
    PriorityFlags=NO_NORMAL_ALL
    PriorityWeightAssoc=10
    PriorityWeightPartition=100
    PriorityWeightQOS=1000
    PriorityWeightTRES=CPU=2,GRES/gpu=50
    RequeueExit=75
    RequeueExitHold=76-77,79
    SchedulerParameters=batch_sched_delay=0,sched_interval=1,bf_interval=2
    ScronParameters=enable
