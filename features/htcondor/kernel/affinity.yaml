title: A site binds each job to as many cores as it asks for
scheduler: htcondor
covers: [request_cpus]
pool: {like: guest-private}
steps:
  - run: run-job one 'echo "Cores = $(env -i nproc)"'
witness: {run: grep Cores one.out}
observe:
  - {name: two, run: run-job two 'echo "Cores = $(env -i nproc)"; echo "Taken = $(env -i taskset -c 0-3 nproc)"' 'request_cpus = 2'}
