title: The schedd's transforms change a job in the order of their list
scheduler: htcondor
covers: [condor_q]
pool: {like: access-point}
steps:
  - run: printf 'executable = /bin/true\ntransfer_executable = false\nhold = true\n' > job.sub
witness:
  run: condor_submit job.sub 'My.Rule="order"' request_memory=100 My.LegacyA=1 My.Unwanted=1 -queue 2
observe:
  - name: another job
    run: condor_submit job.sub 'My.Rule="order"' request_memory=1000 'My.Queue="long"' -queue 1
  - name: a job that none applies to
    run: condor_submit job.sub request_memory=100 My.Unwanted=1 -queue 1
  - name: a transform in the old syntax
    run: condor_submit job.sub 'My.Rule="old"' request_memory=100 'My.Queue="short"' -queue 1
  - name: the jobs
    run: condor_q alice -af:lrn Trail Queue Asked AskedMemory RequestMemory LegacyA SiteA Unwanted Number Sum
  - name: the requirements
    run: condor_q alice -constraint 'ProcId == 1' -af:r Requirements | grep -o '.\{20\}$'
