title: Jobs are held and released, with a reason
scheduler: htcondor
covers: [condor_q, condor_release, condor_hold]
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      transfer_executable = false
      requirements = false
      log = job.log
      queue 3
  - run: condor_q alice -limit 1 -af ClusterId > id
witness:
  run: condor_q alice -af ProcId | grep -x 2
observe:
  - name: action
    each: [
      condor_release $id, condor_hold $id.0, condor_hold $id.0 $id.9, "condor_hold -reason 'for lunch' -subcode 42 $id.1",
      condor_hold -totals $id, condor_release -reason fed $id.1 $id.9,
      'condor_release -constraint ''Owner == "alice" && ProcId == 0''', condor_release alice, condor_hold -long $id.2,
      condor_hold -subcode x $id.0, condor_hold -constraint 1+, condor_hold nosuch, condor_hold $id.x,
    ]
    run: |
      id=$(< id); eval "$VALUE"; status=$?
      condor_q alice -af:j JobStatus HoldReasonCode HoldReasonSubCode NumHolds HoldReason ReleaseReason; exit $status
    ignore: ^(CurrentTime|ServerTime|TotalJobAds)
  - name: the events
    run: grep -A2 -E '^01[23] .*\.001\.' job.log
