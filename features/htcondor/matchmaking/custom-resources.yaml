title: Jobs get counted and named resources of a worker
scheduler: htcondor
covers: [condor_history, condor_q, condor_status]
pool: {like: slots}
steps:
  - submit: job.sub
    text: |
      executable = /bin/sh
      transfer_executable = false
      arguments = "-c 'env | grep -i dongles | sort; grep -E ""^(Licenses|Dongles|AssignedDongles) "" $_CONDOR_MACHINE_AD | sort'"
      output = out.$(Process)
      log = job.log
      request_licenses = $(licenses)
      request_dongles = $(dongles)
      queue licenses, dongles from (
        4, 0
        2, 2
        0, 3
      )
witness:
  run: condor_history alice -af ProcId | grep .
observe:
  - name: what the job saw
    run: cat out.1
  - name: its record
    run: condor_history alice -af:ln ProcId LicensesProvisioned DonglesProvisioned AssignedDongles
  - name: its event
    run: grep -E '^\s*(Licenses|Dongles) +:' job.log
  - name: those that ask for too many
    run: condor_q alice -af:ln ProcId JobStatus NumJobMatches
  - name: the slots
    run: >-
      condor_status -constraint 'Speed == 1 && SlotID < 4 && DynamicSlot =!= true' -af:ln SlotType TotalSlotCpus
      TotalSlotMemory TotalSlotLicenses TotalSlotDongles
