title: condor_q selects jobs by id, owner and constraint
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
  - run: condor_q alice -limit 1 -af ClusterId > id
witness:
  run: condor_q alice -af ProcId | grep -x 2
observe:
  - name: selection
    each: [
      $id, $id.1, $id.2 $id.0, $id.1 $id.1, $id.9, $id., $id.x, '99999999', alice, alice@batchlab, nosuch, -limit 5, -limit 0,
      '-stream-results $id.1', '-constraint ''Colour == "RED"''', "-constraint 'ProcId > 0' -constraint 'ProcId < 2'",
      "$id.0 -constraint 'ProcId == 1'", '-allusers -constraint "ClusterId == $id"', -constraint Missing,
    ]
    run: id=$(< id); eval "condor_q $VALUE -af:j Colour"
  - name: a limit
    run: condor_q -limit 2 -af Owner
  - name: mistake
    each: [
      '-constraint 1+', -constraint, -limit many, -nosuch, -name nosuch.invalid, -pool nosuch.invalid -global, -af,
      '-format %d', -run -hold,
    ]
    run: set -o pipefail; condor_q $VALUE 2>&1 | sed -n 1,3p
