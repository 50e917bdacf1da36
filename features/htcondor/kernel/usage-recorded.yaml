title: The memory and the CPU time of a job's children are recorded
scheduler: htcondor
covers: [condor_history]
pool: {like: guest}
steps:
  - run: |
      run-job job 'setsid -f bash -c "ulimit -t 2; while :; do :; done" 2> /dev/null
        dd if=/dev/zero bs=60M count=1 status=none 2> /dev/null | { while pgrep -f "^bash -c ulimit" > /dev/null; do sleep 1; done; sleep 4; }'
witness: {run: condor_history alice -af JobStatus | grep 4}
observe:
  - name: the record
    run: >-
      condor_history alice -af:ln 'MemoryUsage >= 60' 'MemoryUsage <= 128' 'ResidentSetSize >= 60 * 1024'
      'RemoteUserCpu + RemoteSysCpu >= 1' MemoryProvisioned
