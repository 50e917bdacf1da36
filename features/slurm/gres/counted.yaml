title: A counted resource is used up, and one that is not consumed never is
scheduler: slurm
covers: [srun, srun --gres, salloc]
pool: {like: wide}
sharing: idle
steps:
  - run: salloc --no-shell -w n1 --gres=bandwidth:3G,scratch && squeue --me -ho %i > id
witness: {run: squeue --me -h -t running | grep .}
observe:
  - {name: the node, run: "sinfo -h -n n1 -O gres:200,gresused:200"}
  - name: another job
    run: await-jobs -t completing; srun -w n1 --gres=$VALUE echo ran
    each: ["bandwidth:1G", "bandwidth:1025M --immediate", scratch, "scratch:2"]
  - {name: a step, run: srun --jobid=$(<id) --gres=$VALUE echo ran, each: ["bandwidth:2G", "bandwidth:4G", scratch]}
