title: sattach shows a running step's layout and output, and gives it input
scheduler: slurm
covers: [sattach]
pool: {like: wide}
steps:
  - run: |
      salloc --no-shell -w n[1-2] -n4 --ntasks-per-node=2 && squeue --me -ho %i > id
      srun --jobid=$(<id) -n3 -m cyclic sh -c 'echo early $SLURM_PROCID; await-files go; echo late $SLURM_PROCID' > out 2>&1 &
witness: {run: test $(grep -c early out) = 3}
observe:
  - {name: the layout, run: sattach --layout $(<id).0, keep: hosts}
  - {name: a mistake, run: "sattach ${VALUE/ID/$(<id)}", each: [ID.7, ID, ID.batch, "9.0", --output-filter=1 --pty ID.0]}
  - name: attached twice
    run: |
      sattach --label $(<id).0 > all & sattach --output-filter=1 $(<id).0 > one &
      until [ $(cat all one | grep -c early) = 4 ]; do sleep 0.2; done; touch go; wait; grep . all one
    ignore: MESSAGE_TASK_EXIT
    sort: true
