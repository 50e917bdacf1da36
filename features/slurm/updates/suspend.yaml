title: Root suspends and resumes a job, and its processes stop meanwhile
scheduler: slurm
covers: [scontrol, squeue]
pool: {like: managed}
sharing: busy
steps:
  - run: sbatch --parsable -w n1 --wrap 'echo $$ > pid; exec sleep 600' > id; sbatch --parsable -H --wrap true > held
witness: {run: test -s pid}
observe:
  - {name: suspend, run: j=$(<~alice/id); changes job $j scontrol suspend $j, user: root, ignore: SecsPreSuspend}
  - {name: its process stops, run: until grep 'State.*stopped' /proc/$(<pid)/status; do sleep 0.3; done, node: n1}
  - name: mistakes
    run: cd ~alice; eval scontrol $VALUE
    user: root
    each: [suspend $(<id), suspend $(<held), resume $(<held), suspend 9999, resume x]
  - {name: resume, run: scontrol resume $(<~alice/id) && await $(<~alice/id) RUNNING, user: root}
  - {name: its process goes on, run: until grep 'State.*sleeping' /proc/$(<pid)/status; do sleep 0.3; done, node: n1}
  - {name: resume again, run: scontrol resume $(<~alice/id), user: root}
  - {name: the owner tries, run: scontrol suspend $(<id)}
  - {name: another user tries, run: 'scontrol suspend $(squeue -h -u alice -t R,S -o %i)', user: bob}
