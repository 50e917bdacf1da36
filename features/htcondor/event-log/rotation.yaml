title: The logs are written as JSON, and the global one is rotated
scheduler: htcondor
covers: [condor_wait]
pool:
  single_node: true
  workers: 0
  config:
    all: |
      EVENT_LOG = $(LOG)/events
      EVENT_LOG_FORMAT_OPTIONS = JSON
      EVENT_LOG_MAX_SIZE = 2000
      EVENT_LOG_MAX_ROTATIONS = 2
      DEFAULT_USERLOG_FORMAT_OPTIONS = JSON
sharing: none
steps:
  - run: printf 'executable = /bin/true\nuniverse = scheduler\nlog = job.log\nqueue\n' > job.sub
  - run: for job in 1 2 3 4 5 6; do condor_submit -terse job.sub && condor_wait -wait 20 job.log || exit; done
witness: {log: job.log, matches: JobTerminatedEvent|Job terminated, count: 6, timeout: 60}
observe:
  - {name: the files, run: ls /var/log/condor/events*}
  - {name: the fields of the global log, run: cat /var/log/condor/events* | grep -o '"\w*":' | sort -u}
  - name: the first event of the job's log
    run: sed '/^}/q' job.log
    sort: true
