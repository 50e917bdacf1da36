title: condor_q shows where a job runs, and its slot shows the job
scheduler: htcondor
covers: [condor_q, condor_status]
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
witness:
  run: condor_status -constraint 'RemoteOwner == "alice@batchlab"' -af Activity | grep -x Busy
observe:
  - name: condor_q
    each: [-run, -batch, '-af:ln RemoteHost NumShadowStarts JobLeaseDuration CpusProvisioned MemoryProvisioned']
    run: condor_q $VALUE
  - name: condor_status
    each:
      - -af:ln JobId ClientMachine SlotType Cpus Memory RemoteUser RemoteGroup JobUniverse MaxJobRetirementTime
      - -claimed
      - -avail
    run: condor_status -constraint 'RemoteOwner == "alice@batchlab"' $VALUE
    mask: \b\d+\.\d{3}\b
