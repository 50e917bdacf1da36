title: A suspended job is frozen, and can be continued or removed
scheduler: htcondor
covers: [condor_suspend, condor_continue, condor_rm]
pool: {like: guest}
steps:
  - submit: job.sub
    text: |
      executable = /bin/sh
      transfer_executable = false
      arguments = "-c 'setsid -f sleep 600; exec sleep 600'"
      request_memory = 128
      log = job.log
      queue
  - wait: {run: '[ $(pgrep -cxu alice sleep) = 2 ]', node: ep1}
  - wait: {run: condor_q alice -af JobStatus | grep 2}
  - run: condor_suspend alice
witness: {log: job.log, matches: Job was suspended}
observe:
  - name: suspended
    run: &frozen grep frozen "/sys/fs/cgroup$(cut -d':' -f3 /proc/$(pgrep -nxu alice sleep)/cgroup)/cgroup.events"; ps -u alice -o state=,comm= | grep sleep
    node: ep1
  - {name: continuing, run: condor_continue alice && until grep -q unsuspended job.log; do sleep 0.3; done}
  - {name: continued, run: *frozen, node: ep1}
  - name: removing it while it is suspended
    run: condor_suspend alice && until [ $(grep -c 'was suspended' job.log) = 2 ]; do sleep 0.3; done && condor_rm alice && condor_wait job.log
  - {name: removed, run: while pgrep -xu alice sleep > /dev/null; do sleep 0.5; done, node: ep1}
