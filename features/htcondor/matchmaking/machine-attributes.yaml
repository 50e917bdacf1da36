title: A job learns attributes of the slot that it has matched
scheduler: htcondor
covers: [job_machine_attrs, condor_history, condor_q]
pool: {like: slots}
# In 23.9, a macro that cannot be expanded may kill the schedd, and so spoil a shared pool.
sharing: none
steps:
  - submit: job.sub
    text: |
      executable = /bin/echo
      transfer_executable = false
      requirements = Speed == 2
      arguments = $$(Colour) $$(Missing:fallback) $$([Speed * 10]) $$(ProbeGiven:yes)
      job_machine_attrs = Speed, Colour
      output = out
      log = job.log
      queue
  - run: sed -i -e 's/^arguments.*/arguments = $$(Missing)/' -e /^output/d job.sub && condor_submit job.sub
witness:
  run: condor_history alice -af ProcId | grep . && grep 'Job was held' job.log
observe:
  - name: the arguments
    run: cat out
  - name: the record
    run: condor_history alice -long | grep -E '^(MachineAttr|MATCH_)' | grep -v 'MATCH_EXP_Arg\|Probe'
  - name: an attribute that the slot lacks
    run: condor_q alice -af:ln HoldReasonCode HoldReason
