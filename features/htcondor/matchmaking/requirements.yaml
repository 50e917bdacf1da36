title: A job runs only where its requirements hold
scheduler: htcondor
covers: [requirements, condor_history, condor_q]
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      transfer_executable = false
      log = job.log
      requirements = $(where)
      queue where from (
        Machine == "ep1"
        regexp("^EP2$", TARGET.Machine, "i") && MY.ProcId == 1
        NoSuchAttribute > 1
        Machine + 1
        NoSuchAttribute =?= undefined && Machine != "ep1"
      )
witness:
  run: '[ $(condor_history alice -af ProcId | wc -l) -ge 3 ]'
observe:
  - name: where they ran
    run: condor_history alice -af:l ProcId 'splitSlotName(LastRemoteHost)[1]'
    sort: true
    keep: hosts
  - name: those that wait
    run: condor_q alice -af:ln ProcId JobStatus NumJobMatches
