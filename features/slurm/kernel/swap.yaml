title: A site allows a margin and some swap, and bounds the limit
scheduler: slurm
covers: [srun, srun --mem]
pool: {like: guest-private}
steps:
  - run: |
      echo 'g=/sys/fs/cgroup$(sed "s/^0:://; s,/step_.*,," /proc/self/cgroup); cd $g; grep . memory.max memory.high memory.swap.max' > show
      srun --mem=64 sh -c "$(< show)" | sed 's/:/ = /' > out
witness: {run: grep -P 'memory.max = \d' out}
observe:
  - {name: the limits, run: cat out}
  - {name: asking for, run: srun --mem=$VALUE sh -c "$(< show)" | sed 's/:/ = /', each: ['8', 3G]}
  - {name: using, run: srun --mem=32 dd if=/dev/zero of=/dev/null bs=$VALUE count=1 status=none, each: [50M, 200M]}
