title: A job outlives a reload of the worker's unit, and runs again after a restart
scheduler: htcondor
pool: {like: guest}
steps:
  - submit: job.sub
    text: |
      executable = /bin/sleep
      transfer_executable = false
      arguments = 600
      request_memory = 128
      log = job.log
      queue
  - wait: {run: pgrep -xu alice sleep > first, node: ep1}
  - {run: systemctl reload condor, node: ep1, user: root}
  - wait: {log: StartLog, node: ep1, matches: Got SIGHUP}
  - {run: pgrep -xu alice sleep | cmp - first, node: ep1}
  - {run: systemctl restart condor, node: ep1, user: root}
witness: {log: job.log, matches: Job executing, count: 2}
observe:
  - {name: the events, run: "sed -En '/^0(06|40)/d; s/^([0-9]{3}) \\S+ \\S+ \\S+/\\1/p' job.log"}
  - {name: the first process, run: test -e /proc/$(< first); echo "IsLeft = $((!$?))", node: ep1}
  - {name: the unit, run: 'systemctl show condor -p ActiveState,Result,NRestarts', node: ep1}
