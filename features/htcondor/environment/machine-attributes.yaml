title: Attributes of the slots on which a job ran are kept in its ad
scheduler: htcondor
covers: [job_machine_attrs, job_machine_attrs_history_length, match_list_length, on_exit_remove]
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      log = job.log
      job_machine_attrs = OpSys, TotalCpus, Unset
      job_machine_attrs_history_length = 2
      match_list_length = 2
      on_exit_remove = NumJobStarts >= 3
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the attributes, run: condor_history alice -long | grep -E '^(MachineAttr|NumJobStarts)'}
