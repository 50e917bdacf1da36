title: A wrong command line submits nothing, and says why
scheduler: htcondor
covers: [condor_submit]
steps:
  - run: printf 'executable = /bin/true\nhold = true\nqueue\n' > job.sub
witness: {run: condor_submit job.sub -dry-run job.ad}
observe:
  - name: the flags
    each:
      - missing.sub
      - '.'
      - /dev/null
      - job.sub job.sub
      - job.sub -queue 2
      - job.sub -nonsense
      - job.sub -append
      - job.sub -append 'no command'
      - job.sub -batch-name
      - job.sub -maxjobs few
      - job.sub -dry-run
      - job.sub -dry-run missing/ad
      - job.sub -addr nonsense
      - job.sub -name schedd.invalid
      - job.sub -pool
      - job.sub =1
      - job.sub -spool
      - job.sub -dump dumped -remote ap
    run: eval "condor_submit $VALUE" 2> errors; status=$?; head -3 errors >&2; exit $status
  - {name: the queue, run: condor_q alice -af:l ClusterId}
  - {name: the help, run: condor_submit -help 2>&1, names: '(?<=\s)-[a-z][\w-]+'}
