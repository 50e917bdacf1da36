title: A job goes back to the queue until its expression lets it leave
scheduler: htcondor
covers: [on_exit_remove]
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      log = job.log
      on_exit_remove = NumJobStarts >= 2
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the events, run: 'sed -En ''/^0(06|40)/d; s/^([0-9]{3} \S+) \S+ \S+/\1/p'' job.log | sort -s -k2,2'}
  - name: the requeue
    run: sed -n '/^004/,/^\.\.\./p' job.log
    ignore: Bytes Received
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus NumJobStarts NumJobCompletions JobRunCount;
      done | sort | tr '\t' '\n'
