title: A submission and an owner may have only so many jobs
scheduler: htcondor
covers: [max_materialize, condor_q, condor_rm]
pool: {like: access-point}
steps:
  - run: printf 'executable = /bin/true\ntransfer_executable = false\nhold = true\n' > job.sub
witness:
  run: condor_submit job.sub -queue 1
observe:
  - name: submission
    each: ['7', '6', '4', '3', '1']
    run: condor_submit -terse job.sub -queue $VALUE; status=$?; condor_q alice -af ProcId | wc -l; exit $status
  - name: a factory
    run: |
      condor_rm alice && while condor_q alice -af ProcId | grep -q .; do sleep 0.2; done
      condor_submit job.sub max_materialize=2 -queue 50 && until condor_q alice -af ProcId | grep -x 1; do sleep 0.2; done
