title: A suspended job's processes are stopped until it is continued
scheduler: htcondor
covers: [condor_continue, condor_suspend]
steps:
  - submit: job.sub
    text: |
      log = job.log
      executable = /bin/sleep
      arguments = 100
      queue
  - wait: {log: job.log, matches: Job executing, timeout: 60}
  - run: condor_suspend alice
  - wait: {log: job.log, matches: Job was suspended, timeout: 60}
  - wait: {run: condor_q alice -af JobStatus | grep -qx 7, timeout: 60}
  - run: condor_continue alice
witness:
  - {log: job.log, matches: Job was unsuspended, timeout: 60}
  - {run: condor_q alice -af JobStatus | grep -qx 2, timeout: 60}
observe:
  - {name: the events, run: 'sed -n ''/^01[01]/,/^\.\.\./p'' job.log'}
  - name: the jobs
    run: for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus TotalSuspensions; done | sort | tr '\t' '\n'
