title: An exit policy that is undefined, an error or no boolean does not trap the job
scheduler: htcondor
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      log = job.log
      queue on_exit_hold, on_exit_remove from (
        Unset, Unset
        error, true
        false, 2
        "yes", true
      )
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 4, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus NumJobStarts HoldReasonCode HoldReason; done
      | sort | tr '\t' '\n'
