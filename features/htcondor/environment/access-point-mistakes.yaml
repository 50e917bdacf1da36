title: A local or scheduler job whose program has gone is held
scheduler: htcondor
covers: [universe, condor_release]
steps:
  - run: cp /bin/true gone && cp /bin/true plain
  - run: |
      for universe in local scheduler; do for program in gone plain; do
        condor_submit -terse /dev/null universe=$universe executable=$program hold=true log=job.log -queue 1
      done; done
      rm gone && chmod -x plain && condor_release alice
witness:
  - {log: job.log, matches: Job was held|Job terminated, count: 4, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the jobs, run: condor_q alice -af:ln JobUniverse HoldReasonCode HoldReasonSubCode HoldReason}
