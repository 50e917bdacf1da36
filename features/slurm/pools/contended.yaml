# For scenarios that fill, reserve or drain a node. Each has a node to itself, and makes the partitions that it needs.
workers: 9
with: [shared-home]
users: [bob]
config:
  all: |
    PreemptType=preempt/partition_prio
    PreemptMode=SUSPEND,GANG
    SchedulerTimeSlice=5
    SelectTypeParameters=CR_Core_Memory
    DefMemPerCPU=100
    SchedulerParameters=batch_sched_delay=0,sched_interval=1,bf_interval=1
    PartitionName=debug Nodes=n[1-9] Default=YES PreemptMode=OFF
