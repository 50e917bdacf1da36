# The worker has a kernel of its own. Its site binds jobs to cores, and chooses their limits and their private folders.
workers: 1
vm: worker
config:
  worker: |
    ASSIGN_CPU_AFFINITY = true
    MOUNT_UNDER_SCRATCH = Private ?: "/tmp"
    MOUNT_PRIVATE_DEV_SHM = false
    CGROUP_MEMORY_LIMIT_POLICY = custom
    CGROUP_HARD_MEMORY_LIMIT_EXPR = 2 * MY.Memory
    CGROUP_LOW_MEMORY_LIMIT = MY.Memory / 2
    DISABLE_SWAP_FOR_JOB = true
files:
  worker:
    /etc/batchlab/boot.d/swap.sh: fallocate -l 128M /swap && chmod 600 /swap && mkswap -q /swap && swapon /swap
