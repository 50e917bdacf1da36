title: A job that runs in place is held if its folder, its input or its output is unusable
scheduler: htcondor
covers: [input, should_transfer_files, condor_release]
pool: {like: shared-home}
steps:
  - run: mkdir gone no-input no-output && touch {gone,no-input,no-output}/in
  - submit: job.sub
    text: |
      executable = /bin/true
      should_transfer_files = no
      log = $ENV(HOME)/job.log
      input = in
      output = out
      hold = true
      queue initialdir in (gone, no-input, no-output)
  - run: rm -r gone no-input/in && rm -f no-output/out && chmod 555 no-output && condor_release alice
witness:
  - {log: job.log, matches: Job was held, count: 3, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReasonCode HoldReasonSubCode HoldReason;
      done | sort | tr '\t' '\n'
