title: Files in the page cache do not kill a job, but those in shared memory do
scheduler: slurm
covers: [srun, srun --mem]
pool: {like: guest}
steps:
  - run: srun --mem=32 dd if=/dev/zero of=big bs=1M count=48 oflag=dsync status=none; echo "Status = $?" > out
witness: {run: test -s big, node: n1}
observe:
  - {name: on disk, run: cat out}
  - {name: in shared memory, run: srun --mem=32 dd if=/dev/zero of=/dev/shm/alice bs=1M count=48 status=none}
  - {name: what is left there, run: ls /dev/shm/alice && rm /dev/shm/alice big, node: n1}
