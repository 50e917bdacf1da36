title: A site computes a job's limits, and forbids swap
scheduler: htcondor
covers: [request_memory]
pool: {like: guest-private}
steps:
  - run: run-job job 'limits memory.max memory.low memory.swap.max' 'request_memory = 128'
witness: {run: grep memory.max job.out}
observe:
  - {name: within the margin, run: run-job within 'dd if=/dev/zero of=/dev/null bs=140M count=1 status=none; echo "Status = $?"'}
