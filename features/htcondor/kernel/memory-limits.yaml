title: A job gets the memory of its slot as its limit
scheduler: htcondor
covers: [request_memory]
pool: {like: guest}
steps:
  - run: run-job job 'limits memory.max memory.high memory.low memory.swap.max memory.oom.group pids.max' 'request_memory = 200'
witness: {run: 'grep "memory.max = [0-9]" job.out'}
observe:
  - {name: in other units, run: run-job units 'limits memory.max' 'request_memory = 0.5G'}
