title: condor_now gives a running job's slot to a waiting one
scheduler: htcondor
covers: [condor_q, condor_now]
pool: {like: slots}
steps:
  - submit: job.sub
    text: |
      executable = /bin/sleep
      transfer_executable = false
      arguments = 600
      requirements = Speed == 1
      request_licenses = 3
      log = job.log
      queue
  - wait: {log: job.log, matches: Job executing}
  - run: condor_submit job.sub && condor_q alice -af:j Owner | cut -d' ' -f1 | sort | xargs > ids
  - run: read first second < ids && condor_now $second $first
witness: {log: job.log, matches: Job executing, count: 2}
observe:
  - name: the jobs
    run: condor_q alice -af:l ClusterId JobStatus NumShadowStarts
    sort: true
  - name: mistake
    each: [$second $first, $first $first, '99999999.0 $second', $first x]
    run: read first second < ids; eval "condor_now $VALUE"
