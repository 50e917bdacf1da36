title: The global event log is written as JSON, and is rotated
scheduler: htcondor
pool:
  single_node: true
  workers: 0
  config:
    all: |
      EVENT_LOG = $(LOG)/events
      EVENT_LOG_FORMAT_OPTIONS = JSON
      EVENT_LOG_MAX_SIZE = 2000
      EVENT_LOG_MAX_ROTATIONS = 2
sharing: none
steps:
  - run: printf 'executable = /bin/true\nhold = true\nqueue 40\n' > job.sub
  - run: condor_submit job.sub
witness: {run: test -e /var/log/condor/events.2}
observe:
  - {name: the files, run: ls /var/log/condor/events*}
  - name: the last event
    run: tac /var/log/condor/events.1 | sed '/^{/q' | grep -o '"\w*":'
    sort: true
