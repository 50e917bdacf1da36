title: A mistake in a later job takes back the earlier ones
scheduler: htcondor
covers: [queue]
steps:
  - run: mkdir a b && printf 'executable = /bin/true\nhold = true\nlog = $ENV(HOME)/job.log\n' > job.sub
witness: {run: condor_submit job.sub -dry-run job.ad -queue 1}
observe:
  - name: the submission
    each:
      - -queue initialdir in a b missing
      - "'MY.N=$(Item)' -queue in 1 2 '3+'"
      - -queue universe in vanilla local
      - -queue initialdir in a b
    run: eval "condor_submit -terse job.sub $VALUE"; status=$?; echo "Jobs = $(condor_q alice -af ProcId | wc -l)"; exit $status
  - {name: the log, run: grep -c 'Job submitted' job.log}
