title: A slot evicts its job for one that it ranks higher
scheduler: htcondor
covers: [condor_status, condor_q]
pool: {like: slots}
steps:
  - submit: job.sub
    text: |
      executable = /bin/sleep
      transfer_executable = false
      arguments = 600
      requirements = Speed == 1
      +WantSlot = 2
      log = job.log
      queue
  - wait:
      run: condor_status slot2@ep1 -af Activity | grep Busy
  - run: sed -i s/job.log/urgent.log/ job.sub && condor_submit job.sub My.Urgency=5
witness:
  run: >-
    condor_status slot2@ep1 -af Urgency Activity | grep -x '5 Busy' && grep '^004' job.log && grep 'Job executing'
    urgent.log
observe:
  - name: the slot
    run: condor_status slot2@ep1 -af:ln State CurrentRank Urgency JobId
  - name: the jobs
    run: condor_q alice -af:l ClusterId JobStatus VacateReason VacateReasonCode
    sort: true
  - name: the events
    run: grep -oE '^0(0[0-5]|[12].)' job.log
