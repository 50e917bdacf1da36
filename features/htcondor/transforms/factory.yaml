title: Jobs that are made late are transformed too
scheduler: htcondor
covers: [max_materialize, condor_q]
pool: {like: access-point}
steps:
  - run: printf 'executable = /bin/true\ntransfer_executable = false\nhold = true\n' > job.sub
  - run: condor_submit job.sub 'My.Rule="order"' 'request_memory=200 * ($(Process) + 1)' max_materialize=3 -queue 3
witness:
  run: condor_q alice -af ProcId | grep -x 2
observe:
  - name: the jobs
    run: condor_q alice -af:ln ProcId Trail Number AskedMemory RequestMemory
  - name: a factory that breaks a requirement
    run: condor_submit job.sub 'My.Rule="size"' My.Size=50 max_materialize=1 -queue 2
