title: A process that has left its session ends with the job
scheduler: slurm
covers: [sbatch, srun]
pool: {like: guest}
steps:
  - run: |
      sbatch -Q --wrap 'setsid -f sh -c "trap \"\" TERM HUP; cat /proc/self/cgroup > group; exec sleep 600"; await-files group'
      await-jobs
witness: {run: grep slurm group, node: n1}
observe:
  - {name: its cgroup, run: cat group, node: n1}
  - {name: the job, run: squeue --me -t all -o '%T %r'}
  - {name: a step that leaves one, run: srun setsid -f sleep 600 && await-jobs}
  - name: what is left
    run: echo "Processes = $(pgrep -cxu alice sleep)"; ls -d "/sys/fs/cgroup$(sed 's/^0:://; s,/step_.*,,' group)"
    node: n1
