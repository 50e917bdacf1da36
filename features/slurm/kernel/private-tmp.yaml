title: A job has a /tmp and a /dev/shm of its own, which go when it ends
scheduler: slurm
covers: [srun]
pool: {like: guest-private}
steps:
  - {run: touch /tmp/alice.node /dev/shm/alice.node, node: n1}
  - run: srun sh -c 'echo "Seen = $(ls /tmp /var/tmp /dev/shm | grep -c alice)"; touch /tmp/alice.job /var/tmp/alice.job /dev/shm/alice.job' > out
  - run: await-jobs
witness: {run: grep Seen out}
observe:
  - {name: in the job, run: cat out}
  - {name: the folders, run: "srun stat -c '%n %U %a' /tmp /var/tmp /dev/shm"}
  - {name: on the node, run: find /tmp /var/tmp /dev/shm -maxdepth 1 -name 'alice*', node: n1}
  - {name: a folder that only the node has, run: mkdir /tmp/alice.work && srun -D /tmp/alice.work pwd, node: n1}
