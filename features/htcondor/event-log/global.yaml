title: The site's event log has every job's events, with the attributes that the site chose
scheduler: htcondor
pool: {like: site}
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      log = job.log
      +Project = "higgs"
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the events
    run: |
      id=$(condor_history alice -af ClusterId)
      sed -En "/^0(06|28|40)/d; s/^([0-9]{3} \($id\.)/\1/p" "$(condor_config_val EVENT_LOG)"
  - name: the information at the end
    run: |
      id=$(condor_history alice -af ClusterId)
      sed -n "/^028 ($id\./,/^\.\.\./p" "$(condor_config_val EVENT_LOG)" | grep -E '^(Owner|Project|ReturnValue) ' | sort -u
  - {name: the job's own log, run: "grep -E '^00[015]' job.log"}
