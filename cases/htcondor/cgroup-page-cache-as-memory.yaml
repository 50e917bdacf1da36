title: The files that a job writes count as its memory
description: |
  By default the starter reports all that is charged to the job's cgroup, which includes the page cache. So MemoryUsage of
  a job that writes much rises to its limit, however little memory it needs.
scheduler: htcondor
tags: [starter, wrong-accounting]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-2565]
affected: [">=23.9.6,<23.10.1"]
unknown: ["<23.0.16", ">=23.1,<23.9.6"]
fixed_in: [23.0.16, 23.10.1]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  workers: 1
  vm: worker
  files:
    submit:
      /home/alice/job.sh: |
        #!/bin/sh -e
        mkdir data
        dd if=/dev/zero of=data/table bs=1M count=80
        awk '$1 == "file" { print "cached", int($2 / 2^20) }' "/sys/fs/cgroup$(cut -d: -f3 /proc/self/cgroup)/memory.stat"
steps:
  - submit: job.sub.j2
    vars: {executable: job.sh, transfer: true, extra: {output: job.out, error: job.err, request_memory: 256}}
  - wait: {run: "condor_history -af ExitCode | grep -x 0", timeout: 30}
witness:
  - {run: "awk '$2 >= 80' job.out | grep cached", timeout: 5}
checks:
  - name: the page cache is not in MemoryUsage
    run: condor_history -af MemoryUsage 'MemoryUsage < 40'
    matches: ' true$'
    once: true
settle: 1
failure: {kind: check, check: the page cache is not in MemoryUsage}
