title: A completed job stays in the queue for as long as it asks
scheduler: htcondor
covers: [leave_in_queue, condor_hold]
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      log = job.log
      +Keep = true
      leave_in_queue = Keep && JobStatus == 4
      queue
witness: {run: condor_q alice -af JobStatus | grep -qx 4, timeout: 60}
observe:
  - {name: while it stays, run: condor_q alice -af:ln JobStatus ExitCode; condor_history alice -af:l ProcId}
  - {name: holding it, run: condor_hold alice}
  - name: removing it
    run: >-
      condor_rm alice && for try in $(seq 50); do condor_history alice -af:ln JobStatus ExitCode | grep . && break; sleep 0.3;
      done
