title: A user's hold can be released by the user, and root's cannot
scheduler: slurm
covers: [scontrol, squeue]
pool: {like: managed}
sharing: busy
steps:
  - run: sbatch --parsable -J alice_job -p closed --wrap true > id
witness: {run: await $(<id) PartitionDown}
observe:
  - name: in turn
    run: |
      j=$(<~alice/id); set -- $VALUE
      while (($#)); do
        runuser -u $1 -- scontrol $2 $j; echo Status=$?; squeue -h -j $j -o 'Reason=%r' | sed -E 's/None|PartitionDown/not held/'; shift 2
      done
      scontrol release $j
    user: root
    each: [alice hold alice release, alice hold alice hold, alice hold bob release, root hold alice release,
           root hold alice uhold, root uhold alice release, alice hold root hold, bob hold alice release]
  - name: by name
    run: scontrol $VALUE; echo Status=$?; squeue -h -j $(<id) -o 'Reason=%r' | sed -E 's/None|PartitionDown/not held/'
    each: [hold name=alice_job, release jobname=alice_job, hold name=alice_none, hold 9999, release x]
