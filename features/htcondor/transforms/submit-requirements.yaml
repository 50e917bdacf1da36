title: The schedd refuses a job, or warns of it, with the admin's reason
scheduler: htcondor
covers: [condor_q, condor_qedit]
pool: {like: access-point}
steps:
  - run: printf 'executable = /bin/true\ntransfer_executable = false\nhold = true\n' > job.sub
witness:
  run: condor_submit job.sub 'My.Rule="size"' My.Size=1 -queue 1
observe:
  - name: job
    each: [
      'My.Rule="size" My.Size=10', 'My.Rule="size"', 'My.Rule="size" My.Size="big"', 'My.Rule="size" My.Size=$(Process)*20',
      'My.Rule="silent"', 'My.Rule="advice"',
    ]
    run: condor_submit job.sub $VALUE -queue 2
  - name: what is in the queue
    run: condor_q alice -af:ln Rule Size
  - name: an edit afterwards
    run: condor_qedit alice Size 99
