title: A job that passes its memory is held, and runs once it asks for more
scheduler: htcondor
covers: [request_memory, condor_qedit, condor_release]
pool: {like: guest}
steps:
  - run: run-job job 'dd if=/dev/zero of=/dev/null bs=200M count=1 status=none && echo "Done = yes"' 'request_memory = 128' > /dev/null
witness: {log: job.log, matches: Job was held}
observe:
  - name: the hold
    run: condor_q alice -af:ln HoldReasonCode HoldReasonSubCode HoldReason NumHoldsByReason
    mask: (?<=usage. )\d+
  - name: with more
    run: condor_qedit -owner alice RequestMemory 512 && condor_release alice && condor_wait job.log && cat job.out
