title: condor_q shows jobs in each of its tables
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
  - submit: idle.sub
    text: |
      executable = /bin/true
      transfer_executable = false
      requirements = false
      batch_name = waiting
      description = my own words
      queue 2
witness:
  run: condor_q alice -af ProcId | grep -x 2
observe:
  - name: view
    each: [
      '', -nobatch, -batch -wide, '-nobatch -wide:60', -hold, -hold-codes, -idle, -run, -totals, -nobatch -currentrun, -dag,
      -io, -grid, -factory, -nobatch -expert, -global alice, -nobatch -aaf Colour, -version,
    ]
    run: condor_q $VALUE
  - {name: the options that it lists, run: condor_q -help 2>&1, names: '(?<=\s)-[a-z][\w-]+'}
