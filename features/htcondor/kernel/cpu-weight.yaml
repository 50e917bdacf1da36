title: A job's share of the CPUs follows its request, but it may use them all
scheduler: htcondor
covers: [request_cpus]
pool: {like: guest}
steps:
  - run: run-job one 'limits cpu.weight cpu.max; grep Cpus_allowed_list /proc/self/status'
witness: {run: grep cpu.weight one.out}
observe:
  - {name: three, run: run-job three 'limits cpu.weight; echo "Threads = $OMP_NUM_THREADS"' 'request_cpus = 3'}
