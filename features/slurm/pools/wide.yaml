# Large nodes, for layouts, memory, features and generic resources. Eight scenarios fit in it without waiting for each other.
workers: 3
with: [shared-home]
gpus: 8
config:
  all: |
    SelectTypeParameters=CR_Core_Memory
    SchedulerParameters=batch_sched_delay=0,sched_min_interval=100000,bf_interval=2
    DefMemPerCPU=100
    GresTypes=gpu,shard,bandwidth,scratch
    Licenses=solver:100,viewer:100
    MpiParams=ports=12000-12999
    ScronParameters=enable,explicit_scancel
    AllowSpecResourcesUsage=YES
    TopologyPlugin=topology/tree
    NodeName=DEFAULT Sockets=2 CoresPerSocket=12 ThreadsPerCore=2 RealMemory=64000 TmpDisk=1000
    NodeName=DEFAULT Gres=gpu:small:4,gpu:large:4,shard:32,bandwidth:4G,scratch:no_consume:1
    NodeName=n1 Features=red,fast,rack1
    NodeName=n2 Features=red,rack1
    NodeName=n3 Features=blue,fast,rack2
    PartitionName=debug Nodes=n[1-3] Default=YES
    PartitionName=short Nodes=n[1-2] DefaultTime=10 MaxTime=30 MaxNodes=1 MaxMemPerCPU=200
    PartitionName=gpu Nodes=n[1-3] DefCpuPerGPU=4 DefMemPerGPU=500
files:
  all:
    /etc/slurm/gres.conf: |
      Name=gpu Type=small File=/dev/gpu[0-3]
      Name=gpu Type=large File=/dev/gpu[4-7]
      Name=shard Count=32
      Name=bandwidth Count=4G Flags=CountOnly
      Name=scratch Count=1 Flags=CountOnly
    /etc/slurm/topology.conf: |
      SwitchName=left Nodes=n[1-2]
      SwitchName=right Nodes=n3
      SwitchName=top Switches=left,right
