title: squeue and scontrol show a job's running steps
scheduler: slurm
covers: [scontrol, squeue]
pool: {like: managed}
steps:
  - run: sbatch --parsable -w n1 -n3 -t9 --wrap 'srun -n2 -J pair -t8 sh -c "touch up; exec sleep 600"' > id
witness: {run: test -e up}
observe:
  - name: squeue
    run: squeue --steps=$(<id).0 $VALUE
    each: [-l, -o %i|%j|%l|%N|%P|%u|%A, '-O StepID,StepName,StepState,NumTasks,NumCPUs']
  - {name: all steps, run: squeue -h -s -j $(<id) -o '%i %j', sort: true}
  - name: scontrol
    run: eval scontrol $VALUE
    each: [show step $(<id).0, show step $(<id).batch, show step $(<id).5, --json show step $(<id).0]
  - name: on its node
    run: scontrol listpids $(<id).0 | awk '{$1 = ""; print}' | grep -v -e '- -' -e '-1 '
    node: n1
    sort: true
