title: The site's rules release a job once, and remove others
scheduler: htcondor
covers: [periodic_hold, requirements]
pool: {like: policy}
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      log = job.log
      requirements = false
      +Rule = "$(Item)"
      periodic_hold = Rule != "remove"
      queue in (release, remove, remove-held)
witness:
  - {log: job.log, matches: Job was held, count: 3, timeout: 60}
  - {log: job.log, matches: Job was aborted, count: 2, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the events, run: 'sed -En ''/^0(06|40)/d; s/^([0-9]{3} \S+) \S+ \S+/\1/p'' job.log | sort -s -k2,2'}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus NumHolds ReleaseReason RemoveReason; done |
      sort | tr '\t' '\n'
