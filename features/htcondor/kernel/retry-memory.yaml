title: A job that passes its memory is run again with more
scheduler: htcondor
covers: [retry_request_memory]
pool: {like: guest}
requires: '>=25.0'
steps:
  - run: >-
      run-job job 'limits memory.max; dd if=/dev/zero of=/dev/null bs=200M count=1 status=none' 'retry_request_memory = 512'
witness: {run: condor_history alice -af ExitCode | grep -x 0}
observe:
  - {name: the job, run: condor_history alice -af:ln RequestMemory NumJobStarts NumHolds NumVacatesByReason}
