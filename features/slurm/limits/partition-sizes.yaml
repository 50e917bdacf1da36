title: A partition gives defaults, and holds back a job that is beyond its limits
scheduler: slurm
covers: [scontrol, squeue]
pool: {like: managed}
sharing: busy
steps:
  - run: >-
      scontrol create PartitionName=alice_p Nodes=n[1-2] MaxTime=30 DefaultTime=5 MaxNodes=1 DefMemPerCPU=100 MaxMemPerCPU=200
      MaxCPUsPerNode=16
    user: root
  - {run: 'scontrol create PartitionName=alice_wide Nodes=n[1-2] MinNodes=2 DefMemPerNode=300 MaxMemPerNode=400', user: root}
witness: {run: sbatch -H -p alice_p --wrap true}
observe:
  - name: asking for
    run: >-
      j=$(sbatch --parsable -p alice_p $VALUE --wrap true) && await $j 'Partition|Max|COMPLETED' && squeue -t all -j $j -O
      TimeLimit,tres-alloc:60,MinMemory,cpus-per-task
    each: [-n2, -t31, -N2, --mem-per-cpu 500, --mem 700, -p alice_wide -N1, -p alice_wide -N2, -p alice_wide -N2 --mem 500]
    mask: Partition(Config|NodeLimit)
  - {name: too many CPUs, run: sbatch --test-only -p alice_p -c17 --wrap true}
