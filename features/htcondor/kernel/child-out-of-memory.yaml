title: A job is held if only a child of it passes the memory, and cannot hide that
scheduler: htcondor
covers: [request_memory, max_retries]
pool: {like: guest}
steps:
  - run: run-job job 'dd if=/dev/zero of=/dev/null bs=200M count=1 status=none; sleep 5; exit 0' 'request_memory = 128' 'max_retries = 2' > /dev/null
witness: {log: job.log, matches: Job (was held|terminated)}
observe:
  - {name: the job, run: 'for tool in condor_q condor_history; do $tool alice -af:ln JobStatus HoldReasonCode NumJobCompletions; done'}
