title: A trigger is set, listed and cleared
scheduler: slurm
covers: [strigger]
pool: {like: strict}
sharing: busy
steps:
  - run: sbatch --parsable -t60 --wrap 'sleep 600' > id
witness: {run: await $(<id) RUNNING}
observe:
  - name: setting
    run: j=$(<~alice/id); eval runuser -u slurm -- strigger --set $VALUE
    user: root
    each: [-j $j --time --offset=-300 -p /bin/true, -j $j --fini -p /bin/true, -j $j --fini --program=/bin/true,
           -j $j --down --flags=PERM -p /bin/true, -j 9999 --fini -p /bin/true, -j $j --fini, -j $j --fini -p relative,
           -j $j -p /bin/true, --time -p /bin/true, -j $j --time --offset=99999 -p /bin/true]
  - {name: a user sets one, run: strigger --set -j $(<id) --fini -p /bin/false}
  - name: listing
    run: strigger --get -j $(<~alice/id) $VALUE
    user: root
    each: [--fini, --user slurm]
    ignore: ^TRIG_ID$
  - {name: clearing, run: 'strigger --clear -j $(<~alice/id); echo Status=$?; strigger --get -j $(<~alice/id)', user: root}
