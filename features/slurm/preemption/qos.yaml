title: A job preempts those of the QOSs that its own may preempt
scheduler: slurm
covers: [scontrol, sacct, sacctmgr]
pool: {like: managed}
sharing: busy
steps:
  - run: >-
      sacctmgr -i add qos alice_low PreemptMode=cancel && sacctmgr -i add qos alice_mid PreemptMode=requeue && sacctmgr -i add
      qos alice_safe
    user: root
  - run: sacctmgr -i add qos alice_high Priority=2 Preempt=alice_low,alice_mid && scontrol create PartitionName=alice_p Nodes=n3
    user: root
  - {run: 'sacctmgr -i modify user alice set qos+=alice_low,alice_mid,alice_safe,alice_high', user: root}
  - run: for qos in low mid safe; do sbatch --parsable -p alice_p -q alice_$qos --wrap "touch $qos.up; exec sleep 600" > $qos; done
  - wait: {run: ls low.up mid.up safe.up}
  - run: sbatch --parsable -p alice_p -q alice_high -n3 --wrap 'sleep 600' > high
witness: {run: await $(<high) RUNNING}
observe:
  - {name: afterwards, run: await $(<low) PREEMPTED; await $(<mid) BeginTime; await $(<safe) .}
  - name: the record
    run: until sacct -nX -j $(<low) -o State | grep -qv RUNNING; do sleep 0.3; done; sacct -XP -j $(<low) -o State,ExitCode,QOS
  - {name: a loop, run: sacctmgr -i modify qos alice_low set Preempt=alice_high, user: root}
