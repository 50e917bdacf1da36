title: A program that cannot be started holds the job
scheduler: htcondor
covers: [executable]
steps:
  - run: printf '#!/no/such/interpreter\n' > interpreter; echo 'echo no first line' > bare; head -c 100 /bin/true > truncated
  - submit: job.sub
    text: |
      executable = /bin/true
      log = job.log
      queue executable, transfer_executable from (
        interpreter, true
        bare, true
        /no/such/program, false
        /etc/passwd, false
      )
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 4, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReasonCode HoldReasonSubCode HoldReason;
      done | sort | tr '\t' '\n'
