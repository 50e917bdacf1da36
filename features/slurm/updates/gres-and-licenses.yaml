title: A job's GRES and licenses are changed
scheduler: slurm
covers: [scontrol]
pool: {like: managed}
sharing: busy
steps:
  - run: sbatch --parsable -H --wrap true > id; sbatch --parsable -L any:2 --wrap 'sleep 600' > running
witness: {run: await $(<running) RUNNING}
observe:
  - name: waiting
    run: changes job $(<id) scontrol update job $(<id) "$VALUE"
    each: [Gres=gpu:1, Gres=gres/gpu:2, Gres=gpu:9, Gres=fpga:1, Gres=gpu:0, Gres=, TresPerJob=gres/gpu:1, TresPerTask=cpu=2,
           Licenses=any, 'Licenses=any:2,other:3', 'Licenses=any,any', Licenses=any:101, Licenses=none:1, Licenses=any:0,
           Licenses=]
  - name: running
    run: changes job $(<running) scontrol update job $(<running) "$VALUE"
    each: [Licenses=any:1, Licenses=other:5, Gres=gpu:1]
  - name: running, by root
    run: j=$(<~alice/running); changes job $j scontrol update job $j Licenses=any:3,other
    user: root
