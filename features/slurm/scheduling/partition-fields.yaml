title: Each field of a partition is changed while the controller runs
scheduler: slurm
covers: [scontrol, scancel]
pool: {like: managed}
sharing: busy
steps:
  - {run: scontrol create PartitionName=alice_p Nodes=n1, user: root}
witness: {run: scontrol show partition alice_p}
observe:
  - {name: as created, run: scontrol show partition alice_p}
  - name: setting
    run: changes partition alice_p scontrol update PartitionName=alice_p $VALUE
    user: root
    each: [Nodes+=n2, Nodes-=n1, 'Nodes=n1,n1', Nodes=n9, Nodes=, Nodes=ALL, MaxTime=1-2 DefaultTime=30, DefaultTime=5-0,
           MaxTime=soon, MinNodes=2 MaxNodes=1, MaxNodes=UNLIMITED MaxCPUsPerNode=3 MaxCPUsPerSocket=2,
           DefMemPerCPU=10 MaxMemPerNode=100, DefMemPerNode=20, OverSubscribe=FORCE:3, OverSubscribe=EXCLUSIVE,
           ExclusiveUser=yes, LLN=yes DisableRootJobs=yes GraceTime=9 OverTimeLimit=4, PriorityTier=0,
           JobDefaults=DefCpuPerGPU=2, TRESBillingWeights=CPU=1.5, TRESBillingWeights=Colour=1, QOS=nothing, CpuBind=core,
           State=ASLEEP, Colour=red]
  - {name: again, run: scontrol create PartitionName=alice_p, user: root}
  - name: deleting
    run: >-
      cd ~alice; runuser -u alice -- sbatch -QH -p alice_p -N2 --wrap true; scontrol delete PartitionName=alice_p; echo
      Status=$?; scancel -u alice; scontrol delete PartitionName=alice_p
    user: root
