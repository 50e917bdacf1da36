title: A pilot that ends well is evicted or held because one of its payloads ran out of memory
description: |
  A job may divide its cgroup, as a pilot does to limit each payload. The kernel's count of OOM kills includes those
  cgroups, and the starter takes any count above zero for the job's own death, however the job exited.
scheduler: htcondor
tags: [starter, stuck-job]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-2944]
affected: [">=23.9.6,<24.0.7", ">=24.1,<24.7.3"]
unknown: ["<23.9.6"]
fixed_in: [24.0.7, 24.7.3]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
only_when: a job limits the memory of its own subprocesses with cgroups
pool:
  workers: 1
  vm: worker
  files:
    submit:
      /home/alice/pilot.sh: |
        #!/bin/sh -e
        cd "/sys/fs/cgroup$(cut -d: -f3 /proc/self/cgroup)"
        [ -w . ] || cd ..  # later releases delegate the cgroup above the job's own
        mkdir pilot payload
        echo $$ > pilot/cgroup.procs
        echo +memory > cgroup.subtree_control
        echo 16M > payload/memory.max
        sh -c 'echo $$ > payload/cgroup.procs; exec dd if=/dev/zero of=/dev/null bs=64M count=1' || true
        grep '^oom_kill ' payload/memory.events
steps:
  - submit: job.sub.j2
    vars:
      executable: pilot.sh
      transfer: true
      extra: {output: pilot.out, error: pilot.err, stream_output: true}
  - wait: {log: job.log, matches: Job terminated|Job was held|Job was evicted|out of memory, timeout: 30}
witness:
  - {run: "grep -x 'oom_kill 1' pilot.out", timeout: 5}
checks:
  - {name: the pilot is not blamed, run: cat job.log, absent: cgroup memory limit|out of memory}
settle: 1
failure: {kind: check, check: the pilot is not blamed}
