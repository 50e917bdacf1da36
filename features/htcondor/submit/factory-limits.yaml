title: A factory makes no more idle jobs than it may
scheduler: htcondor
covers: [max_idle, max_materialize, requirements]
steps:
  - run: printf 'executable = /bin/true\nrequirements = false\n' > job.sub
  - run: |
      for limit in max_idle=2 max_materialize=3 'max_idle=1+1 max_materialize=1' max_idle=0 max_materialize=0; do
        condor_submit -terse job.sub $limit -queue 5
      done
      condor_submit -factory job.sub -queue 2 in a b
witness: {run: '[ $(condor_q alice -af ProcId | wc -l) -ge 15 ]'}
observe:
  - name: the factories
    run: condor_q -factory alice -af:ln JobMaterializeLimit JobMaterializeMaxIdle JobMaterializeNextProcId TotalSubmitProcs
  - name: a wrong limit
    each: [max_idle=few, max_materialize=RequestCpus]
    run: condor_submit job.sub "$VALUE" -queue 5
  - {name: with spooling, run: condor_submit -spool job.sub max_idle=1 -queue 5}
