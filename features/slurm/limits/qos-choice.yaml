title: A job gets its association's default QOS, or one that it is allowed
scheduler: slurm
covers: [squeue, sacctmgr]
pool: {like: managed}
sharing: busy
steps:
  - run: >-
      sacctmgr -i add qos alice_low Priority=1 && sacctmgr -i add qos alice_high Priority=5 && sacctmgr -i add qos alice_resv
      Flags=RequiresReservation
    user: root
  - run: sacctmgr -i add qos alice_not && sacctmgr -i modify user alice set qos=alice_low,alice_high,alice_resv defaultqos=alice_low
    user: root
witness: {run: sbatch -H --wrap true}
observe:
  - name: asking for
    run: j=$(sbatch --parsable -H $VALUE --wrap true) && squeue -h -j $j -o %q
    each: [-J default, -q alice_high, -q alice_HIGH, '-q alice_low,alice_high', '-q alice_low,alice_low',
           '-q alice_low,alice_not', -q normal, -q alice_resv, -q nothing, --qos=]
  - name: of two, it runs in
    run: j=$(sbatch --parsable -p debug -q alice_low,alice_high --wrap true) && await $j COMPLETED && squeue -h -t all -j $j -o %q
  - name: removing the default
    run: sacctmgr -i $VALUE
    user: root
    each: [modify user alice set qos-=alice_low, delete qos alice_low]
