title: A job goes to another access point, by name or with its files
scheduler: htcondor
covers: [condor_submit, transfer_input_files, condor_transfer_data]
pool: {like: cluster}
steps:
  - run: >-
      echo hello > in.txt && printf 'executable = /bin/cat\narguments = in.txt\ntransfer_input_files = in.txt\noutput = out\n'
      > job.sub
  - run: condor_submit -remote ap2 -pool cm job.sub -queue 1 > /dev/null
witness: {run: condor_q -name ap2 alice -af JobStatus | grep -qx 4}
observe:
  - name: fetching
    run: condor_transfer_data -name ap2 alice && cat out
    mask: \b(JOB\d*|\d+)\.0
  - name: by name
    run: >-
      condor_submit -name ap2 job.sub hold=true -queue 1 && condor_q -name ap2 alice -constraint 'JobStatus == 5' -af:ln Owner
      Iwd
    mask: cluster \w+
  - {name: the queue here, run: condor_q alice -af:l ProcId; condor_rm -name ap2 alice > /dev/null}
