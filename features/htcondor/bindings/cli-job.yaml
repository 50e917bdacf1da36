title: The htcondor command submits a job and reports on it
scheduler: htcondor
covers: [htcondor, condor_q]
steps:
  - run: printf 'executable = /bin/true\ntransfer_executable = false\nhold = true\nlog = job.log\nqueue\n' > job.sub
  - run: htcondor job submit job.sub
witness:
  run: condor_q alice -af JobStatus | grep -x 5
observe:
  - name: command
    each: [status $id, resources $id.0, status 99999999, submit nosuch.sub]
    run: id=$(condor_q alice -af ClusterId); eval "htcondor job $VALUE"
    mask: '[\d.]+ (seconds?|minutes?)|\b\d+[hms]\b|\d+:\d\d:\d\d'
  - name: the job
    run: condor_q alice -af:ln JobSubmitMethod
