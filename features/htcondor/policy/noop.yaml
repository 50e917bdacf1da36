title: A job that does nothing ends with the code or the signal that it names
scheduler: htcondor
covers: [noop_job]
steps:
  - submit: job.sub
    text: |
      log = job.log
      executable = /bin/echo
      output = out.$(Process)
      noop_job = ProcId < 3
      queue noop_job_exit_code, noop_job_exit_signal from (
        0
        7
        ,9
        5
      )
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 4}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the ends
    run: grep -A1 'Job terminated' job.log | grep termination
    sort: true
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus NumJobStarts ExitCode; done | sort | tr '\t'
      '\n'
