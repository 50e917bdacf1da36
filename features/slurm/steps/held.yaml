title: A held srun goes on when it is released, and gives up when it is cancelled
scheduler: slurm
covers: [srun, srun --hold]
pool: {like: plain}
steps:
  - run: |
      for action in 'scontrol release' scancel; do
        srun --hold echo ran >> out 2>&1 &
        until id=$(squeue --me -t pending -ho %i | grep .); do sleep 0.2; done
        until grep -q "$id queued" out; do sleep 0.2; done
        $action $id; wait $!; echo "status $? after $action" >> out
      done
witness: {run: grep ran out}
observe:
  - {name: what srun said, run: cat out}
  - {name: the jobs, run: "await-jobs; squeue --me -t all -S i -O state,exit_code"}
