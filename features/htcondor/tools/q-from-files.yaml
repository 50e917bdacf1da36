title: condor_q reads jobs from a saved queue or an event log
scheduler: htcondor
covers: [condor_q]
steps:
  - submit: job.sub
    text: |
      executable = /bin/sleep
      transfer_executable = false
      arguments = 600
      log = job.log
      hold = true
      priority = $(Process)
      +Colour = "$CHOICE(Process, red, green, blue)"
      queue 3
  - run: condor_q alice -long > long && condor_q alice -json > json && condor_q alice -xml > xml
witness:
  run: grep Colour long
observe:
  - name: source
    each: [
      -jobads long -nobatch, -jobads long -batch, '-jobads:json json -af:j Colour', '-jobads:xml xml -af:j Colour',
      '-jobads:auto json -constraint ProcId==1 -af Colour', -jobads json -af Colour, -jobads nosuch,
      '-userlog job.log -af:j JobStatus', -userlog nosuch,
    ]
    run: condor_q $VALUE
