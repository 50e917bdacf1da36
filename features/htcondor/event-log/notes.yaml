title: A job adds notes and attributes of its own and of its slot to its events
scheduler: htcondor
covers: [batch_name, job_ad_information_attrs, request_disk, submit_event_notes, submit_event_notes_attrs,
  submit_event_user_notes, ulog_execute_attrs]
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      log = job.log
      +Project = "higgs"
      +Sum = 1 + 2
      batch_name = nightly
      submit_event_notes = a note
      submit_event_user_notes = a user's note
      submit_event_notes_attrs = Project, Sum, Unset
      job_ad_information_attrs = Project, Sum, Unset, Project
      ulog_execute_attrs = OpSys, TotalCpus, Unset
      request_disk = 10M
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the submission and the start, run: 'sed -n ''/^00[01]/,/^\.\.\./p'' job.log'}
  - name: the information at the end
    run: tac job.log | sed '/^028/q' | grep -E '^(Project|Sum|Unset|TriggerEvent\w+|ReturnValue) ' | sort
