title: condor_qedit changes attributes of chosen jobs
scheduler: htcondor
covers: [condor_q, condor_qedit]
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
  - run: condor_q alice -limit 1 -af ClusterId > id && printf 'Size = 8\nColour = "pink"\n' > edits
witness:
  run: condor_q alice -af ProcId | grep -x 2
observe:
  - name: edit
    each: [
      $id Size 1, $id.1 Size=2, 'alice Size 3 Colour ''"grey"''', "-owner alice -constraint 'ProcId == 2' Size 4",
      $id.0 $id.2 Size=5, '-dry-run $id Size 6', "$id Size 'ProcId + 1'", $id.0 -edits edits, $id Colour unquoted,
      $id Size undefined, "$id Size '1 +'", "$id Size ''", $id 9x 1, $id.9 Size 9, -constraint false Size 9,
      '$id Size 10 Colour ''"open''',
    ]
    run: id=$(< id); eval "condor_qedit $VALUE"; status=$?; condor_q alice -af:r Size Colour | paste -s; exit $status
