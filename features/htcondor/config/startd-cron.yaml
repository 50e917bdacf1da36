title: What a worker's cron jobs print goes into its slots' ads
scheduler: htcondor
covers: [condor_status]
pool: {like: slots}
steps:
  - wait:
      run: condor_status slot3@ep1 -af Tick | grep '^[0-9]' > first
witness:
  run: '[ "$(condor_status slot3@ep1 -af Tick)" -gt $(< first) ]'
observe:
  - name: a job that runs once
    run: condor_status slot1@ep1 -long | grep ^Probe
  - name: a periodic job for one slot
    run: condor_status -constraint 'Speed == 1 && SlotID < 4 && DynamicSlot =!= true' -af:ln SlotID Tick ProbeFormula
  - name: attributes from the config
    run: condor_status -constraint 'SlotID < 3 && DynamicSlot =!= true' -af:ln SlotID Speed Colour NeverSet
