title: A waiting job's nodes and features are changed
scheduler: slurm
covers: [scontrol]
pool: {like: managed}
steps:
  - run: sbatch --parsable -H --wrap true > id
witness: {run: squeue -h -j $(<id) | grep PD}
observe:
  - name: setting
    run: changes job $(<id) scontrol update job $(<id) "$VALUE"
    each: [ReqNodeList=n1, 'ReqNodeList=n[1-2]', 'ReqNodeList=n1,n1', ReqNodeList=, ReqNodeList=n9, 'ReqNodeList=n[',
           ExcNodeList=n2, ReqNodeList=n2, ExcNodeList=, NodeList=n1, Features=fast, Features=fast&big, 'Features=[fast|big]',
           Features=slow, Features=, Prefer=big, Prefer=slow, Prefer=, ClusterFeatures=x, Clusters=batchlab]
    keep: [hosts]
