title: A job is charged the CPU time of the slot's last job, if that left an unkillable process
description: |
  A slot's cgroup has the same name for every job, and cannot be removed while a process is in it. The next job then runs in
  the old cgroup, whose counters the starter reports as if they had begun at zero.
scheduler: htcondor
tags: [starter, wrong-accounting]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-2639]
affected: [">=23.9.6,<23.10.1"]
unknown: ["<23.0.16", ">=23.1,<23.9.6"]
fixed_in: [23.0.16, 23.10.1]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
only_when: a job leaves a process that cannot be killed
pool:
  workers: 1
  vm: worker
  config:
    worker: |
      NUM_CPUS = 1
  files:
    submit:
      /home/alice/job.sh: |
        #!/bin/sh
        cat /proc/self/cgroup
        if [ "$1" = 0 ]; then
            prlimit --cpu=5 sh -c 'while :; do :; done'
            touch /mnt/result &
            until grep -q '^State:.D' /proc/$!/status; do sleep 1; done
        fi
steps:
  # A write to a frozen file system waits as one to a dead file server does, and no signal ends it.
  - node: worker
    user: root
    run: |
      set -e
      modprobe loop
      truncate -s 8M /var/disk
      mkfs.ext4 -q /var/disk
      mount -o loop /var/disk /mnt
      chmod 777 /mnt
      fsfreeze --freeze /mnt
  - submit: job.sub.j2
    vars: {executable: job.sh, transfer: true, arguments: $(Process), queue: 2, extra: {output: $(Process).out}}
  - wait: {run: "condor_history 1.1 -af ExitCode | grep -x 0", timeout: 40}
  - {run: pgrep --runstates D -x touch && fsfreeze --unfreeze /mnt, node: worker, user: root}
witness:
  - {run: grep slot 0.out && cmp 0.out 1.out, timeout: 5}
  - {run: "condor_history 1.0 -af 'RemoteUserCpu >= 3' | grep -x true", timeout: 5}
checks:
  - name: the second job has its own CPU time
    run: condor_history 1.1 -af RemoteUserCpu 'RemoteUserCpu < 2'
    matches: ' true$'
    once: true
settle: 1
failure: {kind: check, check: the second job has its own CPU time}
