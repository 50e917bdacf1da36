title: The plainest job gets every default, from the tool and from the schedd
scheduler: htcondor
covers: [executable, queue, hold, condor_submit]
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      log = job.log
      hold = true
      queue
witness: {run: condor_q alice -af JobStatus | grep -q 5}
observe:
  - {name: the job, run: condor_q alice -long}
  - {name: a dry run, run: condor_submit job.sub -dry-run -}
