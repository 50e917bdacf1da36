title: Jobs that ask for the same are grouped for the negotiator
scheduler: htcondor
covers: [condor_q]
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      transfer_executable = false
      requirements = Owner == "alice" && TARGET.Missing
      +Unimportant = $(Process)
      queue request_memory in (100, 100, 200)
witness:
  run: "[ $(condor_q alice -af AutoClusterId | grep -c '^[0-9]') = 3 ]"
observe:
  - name: the sizes of the groups
    run: condor_q alice -af AutoClusterId | uniq -c | awk '{ print $1 }'
  - name: what counts
    run: condor_q alice -limit 1 -af AutoClusterAttrs | tr , '\n' | grep -xE 'RequestMemory|Requirements|Unimportant'
