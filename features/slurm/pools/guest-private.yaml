# The worker has a kernel of its own. Each job gets a private /tmp and /dev/shm, and may pass its memory by a margin and swap.
workers: 1
vm: worker
config:
  all: |
    JobContainerType=job_container/tmpfs
    PrologFlags=Contain
    DefMemPerCPU=64
    SchedulerParameters=batch_sched_delay=0,sched_interval=1
files:
  all:
    /etc/slurm/job_container.conf: |
      AutoBasePath=true
      BasePath=/var/spool/private Dirs=/tmp,/var/tmp,/dev/shm InitScript=/etc/slurm/prepare-namespace
  worker:
    /etc/slurm/cgroup.conf: |
      ConstrainRAMSpace=yes
      ConstrainSwapSpace=yes
      AllowedRAMSpace=125
      AllowedSwapSpace=150
      MinRAMSpace=40
      MaxRAMPercent=25
    /etc/slurm/prepare-namespace: |
      #!/bin/bash
      export -p > "/run/namespace.$SLURM_JOB_ID"
    /etc/batchlab/boot.d/swap.sh: fallocate -l 128M /swap && chmod 600 /swap && mkswap -q /swap && swapon /swap
