title: A waiting job's memory, disk and layout are changed
scheduler: slurm
covers: [scontrol]
pool: {like: managed}
sharing: busy
steps:
  - run: sbatch --parsable -H -n2 --mem 100 --wrap true > id
witness: {run: squeue -h -j $(<id) | grep PD}
observe:
  - name: setting
    run: changes job $(<id) scontrol update job $(<id) $VALUE
    each: [MinMemoryNode=200, MinMemoryCPU=50, MinMemoryNode=2G, MinMemoryNode=0, MinMemoryCPU=lots, MinMemoryNode=99999999,
           MinMemoryNode=10, MinTmpDiskNode=500, MinTmpDiskNode=1G, MinTmpDiskNode=0, ReqSockets=2, ReqCores=2, ReqThreads=1,
           Contiguous=yes, Switches=1@10, wait-for-switch=30]
  - name: root setting
    run: j=$(<~alice/id); changes job $j scontrol update job $j $VALUE
    user: root
    each: [CoreSpec=1, ThreadSpec=1, Contiguous=yes, Contiguous=maybe, OverSubscribe=yes, OverSubscribe=no, TasksPerNode=2]
