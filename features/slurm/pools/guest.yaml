# The worker has a kernel of its own, and some swap. Usage is counted by cgroup.
workers: 1
vm: worker
with: [accounting]
gpus: 2
config:
  all: |
    JobAcctGatherType=jobacct_gather/cgroup
    JobAcctGatherFrequency=task=1
    AccountingStorageTRES=gres/gpu
    DefMemPerCPU=64
    KillWait=2
    SchedulerParameters=batch_sched_delay=0,sched_interval=1
files:
  worker:
    /etc/batchlab/boot.d/swap.sh: fallocate -l 128M /swap && chmod 600 /swap && mkswap -q /swap && swapon /swap
