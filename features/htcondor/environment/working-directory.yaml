title: A job starts in the folder that it names on the worker
scheduler: htcondor
steps:
  - submit: job.sub
    text: |
      log = job.log
      executable = /bin/pwd
      transfer_executable = false
      output = out.$(Process)
      queue remote_initialdir in (/tmp, /no/such/folder)
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 2, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReasonCode HoldReason; done | sort | tr
      '\t' '\n'
