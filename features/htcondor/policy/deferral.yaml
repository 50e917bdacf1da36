title: A deferred job waits for its time, and one that is late runs within its window
scheduler: htcondor
covers: [deferral_prep_time, deferral_time]
steps:
  - submit: job.sub
    text: |
      log = job.log
      executable = /bin/date
      arguments = +%s
      deferral_time = $(SUBMIT_TIME) + $(offset)
      deferral_prep_time = 60
      output = out.$(Process)
      queue offset, deferral_window from (
        6, 60
        -100, 1000
      )
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 2, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the start
    run: "[ $(< out.0) -ge $(condor_history alice -constraint 'ProcId == 0' -af DeferralTime) ] && echo not early"
  - name: the jobs
    run: for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReason; done | sort | tr '\t' '\n'
