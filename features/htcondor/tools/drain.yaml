title: A worker is drained, and takes jobs again when that is cancelled
scheduler: htcondor
covers: [condor_drain, condor_status, condor_q, condor_vacate, condor_update_machine_ad]
pool: {workers: 1}
sharing: none
steps:
  - submit: job.sub
    text: |
      executable = /bin/sleep
      transfer_executable = false
      arguments = 600
      log = job.log
      queue
  - wait: {log: job.log, matches: Job executing}
witness: {log: job.log, matches: Job executing}
observe:
  - name: by a user
    run: condor_drain slot1@ep1
  - name: refused
    each: ['-check false slot1@ep1', nosuch.invalid, '-cancel -request-id 12345 slot1@ep1']
    run: condor_drain $VALUE
    user: root
  - name: drained
    run: |
      condor_drain -quick -reason 'new disk' slot1@ep1
      until condor_status -af State Activity | xargs | grep -qx 'Drained Idle'; do sleep 0.3; done
      condor_status -af:ln State Activity Draining DrainReason Requirements
    user: root
  - name: twice
    run: condor_drain slot1@ep1
    user: root
  - name: the job
    run: grep -A1 '^004' job.log; condor_q alice -af:l JobStatus VacateReason VacateReasonCode
  - name: cancelled
    run: |
      condor_drain -cancel slot1@ep1
      until [ $(grep -c 'Job executing' ~alice/job.log) = 2 ]; do sleep 0.3; done
    user: root
  - name: condor_vacate
    run: |
      until condor_status -af Activity | grep -q Busy; do sleep 0.3; done
      condor_vacate -fast -addr "$(condor_status -af MyAddress | head -n 1)"
      until [ $(grep -c '^004' ~alice/job.log) = 2 ]; do sleep 0.3; done
    user: root
  - name: condor_update_machine_ad
    run: |
      echo 'Rack = 12' > /tmp/update && condor_update_machine_ad /tmp/update
      until condor_status -constraint 'PartitionableSlot && Rack == 12' -af:l Rack | grep .; do sleep 0.3; done
    user: root
    node: ep1
