title: A job that does nothing ends with the code or the signal that it names
scheduler: htcondor
covers: [noop_job, noop_job_exit_code, noop_job_exit_signal]
steps:
  - run: printf 'executable = /bin/echo\noutput = out\nlog = job.log\nnoop_job = true\nqueue\n' > job.sub
  - run: for end in noop_job_exit_code=7 noop_job_exit_signal=9; do condor_submit -terse job.sub $end; done
witness: {log: job.log, matches: Job terminated, count: 2, timeout: 60}
observe:
  - name: the ends
    run: grep -A1 'Job terminated' job.log | grep termination
    sort: true
  - {name: what ran, run: grep -c 'Job executing' job.log; cat out}
