title: squeue prints every field of a waiting and of a running job
scheduler: slurm
covers: [squeue]
pool: {like: managed}
steps:
  - run: >-
      sbatch --parsable -H -J held -N1-2 -n4 -c2 -t 1-2 --time-min 5 --mem 1536 --tmp 10 -C fast -L any:2 -G1 -x n3 --comment c
      --nice=3 --wrap true
  - run: sbatch --parsable -J runs -t9 --wrap 'sleep 600' > id
witness: {run: await $(<id) RUNNING}
observe:
  - name: by letter
    run: |
      letters='a A B c C d D e E f F g G h H i I j J k K l m n N o O P q r R S t T u v V w W x X y Y z Z'
      squeue -h --me -S i -o "$(for f in $letters; do echo -n "Letter_$f=%$f "; done)"
    mask: (?<=Letter_G=)\d+
  - name: by name
    run: |
      names='Account AccrueTime admin_comment AllocNodes ArrayJobID ArrayTaskID BatchFlag BatchHost BoardsPerNode BurstBuffer Cluster Command
        Comment Contiguous Container Cores CoreSpec cpus-per-task cpus-per-tres Deadline DelayBoot Dependency DerivedEC EligibleTime
        exit_code Feature GroupName HetJobID HetJobOffset Licenses MaxCPUs MaxNodes MCSLabel mem-per-tres MinCpus MinMemory MinTime MinTmpDisk
        Network Nice NTPerCore NTPerNode NTPerSocket NumCPUs NumNodes NumTasks OverSubscribe PreemptTime Prefer Profile Reboot ReqSwitch
        Requeue ResizeTime RestartCnt SCT Sockets STDERR STDIN STDOUT Threads tres-alloc tres-bind tres-per-job tres-per-node tres-per-task WCKey'
      squeue --me -S i -O "$(printf '%s:|,' $names)Name:"
  - {name: the headings of all, run: squeue --me -o %all | head -1}
