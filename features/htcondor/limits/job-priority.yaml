title: Jobs take turns in a slot by their priority
scheduler: htcondor
covers: [priority]
pool: {like: slots}
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      transfer_executable = false
      requirements = Speed == 2
      +WantSlot = 2
      log = job.log
      queue priority in (0, 10, -1, 10)
witness: {log: job.log, matches: 'Job terminated\.', count: 4}
observe:
  - name: the order
    run: grep -oE '^001 \S+' job.log
