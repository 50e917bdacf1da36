title: The site's hooks change a job before it starts, or hold it
scheduler: htcondor
pool: {like: site}
steps:
  - submit: job.sub
    text: |
      log = job.log
      executable = /bin/echo
      arguments = from the user
      +HookKeyword = "CHECKED"
      +Verdict = "$(Item)"
      output = out.$(Item)
      queue in (pass, hold, fail)
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 3, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find out.pass ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' out.pass | sort -s -t: -k1,1"}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus ExitCode HoldReasonCode HoldReasonSubCode
      HoldReason; done | sort | tr '\t' '\n'
