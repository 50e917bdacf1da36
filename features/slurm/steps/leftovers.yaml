title: Processes that a task leaves behind do not keep its step alive
scheduler: slurm
covers: [srun, srun --wait-for-children]
pool: {like: plain}
witness: {run: srun echo ran | grep ran}
observe:
  - {name: a child in the background, run: "srun sh -c 'sleep 15 > /dev/null 2>&1 & echo done'"}
  - {name: closed streams, run: "srun sh -c 'exec <&- >&- 2>&-; exit 6'"}
  - {name: waiting for children needs cgroups, run: srun --wait-for-children true, mask: 'JOB\d+', sort: true}
