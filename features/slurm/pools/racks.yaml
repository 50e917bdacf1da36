# Powered-down nodes of several shapes, under two levels of switches. No job runs here, so `sbatch --test-only` and sinfo always
# give the same answers.
workers: 1
config:
  all: |
    NodeName=a[1-4] CPUs=8 Sockets=2 CoresPerSocket=4 ThreadsPerCore=1 RealMemory=8000 Features=intel,rack1 State=CLOUD
    NodeName=b[1-4] CPUs=8 Sockets=2 CoresPerSocket=4 ThreadsPerCore=1 RealMemory=8000 Features=amd,rack2 State=CLOUD
    NodeName=c[1-2] CPUs=32 Sockets=2 CoresPerSocket=8 ThreadsPerCore=2 RealMemory=64000 TmpDisk=500 Features=amd,rack3,fat Weight=9 State=CLOUD
    NodeName=d1 CPUs=2 Features=old State=CLOUD
    NodeName=f1 CPUs=2 State=FUTURE
    NodeSet=amds Feature=amd
    NodeSet=firsts Nodes=a1,b1,c1
    PartitionName=debug Nodes=n1
    PartitionName=all Nodes=a[1-4],b[1-4],c[1-2] Default=YES MaxTime=2-0 DefaultTime=60
    PartitionName=amd Nodes=amds PriorityTier=2 MaxNodes=4 OverSubscribe=FORCE:2
    PartitionName=whole Nodes=firsts OverSubscribe=EXCLUSIVE
    PartitionName=secret Nodes=d1,f1 Hidden=YES
    PartitionName=empty Nodes="" State=DOWN
    SelectTypeParameters=CR_Core_Memory
    DefMemPerCPU=500
    SuspendProgram=/bin/true
    ResumeProgram=/bin/true
    SuspendTime=600
    SuspendExcNodes=n1
    TopologyPlugin=topology/tree
files:
  all:
    /etc/slurm/topology.conf: |
      SwitchName=s1 Nodes=a[1-4]
      SwitchName=s2 Nodes=b[1-4]
      SwitchName=s3 Nodes=c[1-2],d1,f1,n1
      SwitchName=top Switches=s[1-3]
