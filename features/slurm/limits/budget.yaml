title: A job does not start if its account's minutes would not last
scheduler: slurm
covers: [scontrol, squeue, sacctmgr, sshare]
pool: {like: managed}
sharing: busy
steps:
  - {run: sacctmgr -i add account alice_a GrpTRESMins=billing=100 && sacctmgr -i add user alice account=alice_a, user: root}
  - {run: 'scontrol create PartitionName=alice_p Nodes=n[1-2] TRESBillingWeights=CPU=2,Mem=1G,License/counted=10', user: root}
witness: {run: sbatch -H -A alice_a -p alice_p --wrap true}
observe:
  - name: asking for
    run: >-
      j=$(sbatch --parsable -A alice_a -p alice_p $VALUE --wrap 'sleep 600') && await $j 'Assoc|RUNNING' && squeue -h -j $j -O
      tres-alloc:90
    each: [-t60 --mem 1G, -t10 --mem 1G -L counted, -t10 --mem 1G, -t24 --mem 1G -c2]
  - {name: the budget, run: 'sshare -P -A alice_a -o Account,User,GrpTRESMins'}
