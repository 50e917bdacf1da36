title: A running job is suspended and continued
scheduler: htcondor
covers: [condor_suspend, condor_q, condor_continue, condor_hold, condor_vacate_job]
steps:
  - submit: job.sub
    text: |
      executable = /bin/sleep
      transfer_executable = false
      arguments = 600
      log = job.log
      queue
  - wait:
      run: condor_q alice -af JobStatus RemoteHost | grep '^2 slot' && grep 'Job executing' job.log
  - run: condor_suspend alice
  - wait: {log: job.log, matches: Job was suspended}
  - run: condor_q alice -af:l JobStatus && condor_continue alice
witness: {log: job.log, matches: Job was unsuspended}
observe:
  - name: the events
    run: grep -A1 -E '^01[01] ' job.log
  - name: a job that runs
    run: condor_continue $(condor_q alice -af ClusterId).0
  - name: a held job
    each: [condor_suspend, condor_continue, condor_vacate_job]
    run: condor_hold alice > /dev/null 2>&1; $VALUE $(condor_q alice -af ClusterId).0
