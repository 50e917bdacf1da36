title: A job's priority is the sum of its weighted factors
scheduler: slurm
covers: [scontrol, squeue, sacctmgr, sprio]
pool: {like: managed}
sharing: busy
steps:
  - {run: sacctmgr -i add qos alice_q Priority=3 && sacctmgr -i modify user alice set qos+=alice_q Priority=4, user: root}
  - run: for factor in 2 5; do scontrol create PartitionName=alice_$factor Nodes=n[1-2] State=DOWN PriorityJobFactor=$factor; done
    user: root
  - run: for options in -n1 -n8 '-q alice_q' --nice=30 -G1 '-p alice_2,alice_5'; do sbatch -p alice_2 $options --wrap true; done
  - {run: scontrol update job $(squeue -h -u alice -S i -o %i | head -1) SiteFactor=9, user: root}
witness: {run: squeue -h --me -o %r | grep -c PartitionDown | grep 6}
observe:
  - name: sprio
    run: sprio -u alice $VALUE
    each: [-l, -n, -w, '-h -S -y,i', -p alice_5, -o %i|%r|%u|%o|%n|%Y|%A|%B|%F|%J|%P|%Q|%N|%S|%T, -o %i|%a|%b|%f|%j|%p|%q|%t,
           -o %z, -j 9999, -j x]
    keep: [usage]
  - {name: the queue by priority, run: "squeue --me -P -S -p,i -o '%i %P %Q'", keep: [usage]}
