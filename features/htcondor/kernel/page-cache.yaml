title: Files in the page cache are not held against a job
scheduler: htcondor
covers: [request_disk]
pool: {like: guest}
steps:
  - run: run-job job 'dd if=/dev/zero of=big bs=10M count=16 oflag=dsync status=none; sleep 4; rm big' 'request_disk = 200M'
witness: {run: condor_history alice -af JobStatus | grep 4}
observe:
  - {name: the job, run: condor_history alice -af:ln ExitCode NumHolds 'MemoryUsage < 100'}
