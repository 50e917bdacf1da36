title: A vacated job is asked to stop, unless that is to be fast, and waits again
scheduler: htcondor
covers: [condor_qedit, condor_q, condor_vacate_job]
steps:
  - run: |
      cat > work <<'END'
      #!/bin/sh
      trap 'echo asked; exit 1' TERM
      echo started
      while :; do sleep 600 & wait; done
      END
      chmod +x work
  - submit: job.sub
    text: |
      executable = work
      output = out.$(Process)
      stream_output = true
      log = job.log
      queue 2
  - wait:
      run: grep started out.0 && grep started out.1
  - run: condor_qedit alice Requirements false
  - run: id=$(condor_q alice -limit 1 -af ClusterId) && condor_vacate_job $id.0 && condor_vacate_job -fast $id.1
witness:
  run: "[ $(grep -c '^004' job.log) = 2 ] && ! condor_q alice -af JobStatus | grep 2"
observe:
  - name: the output
    run: grep . out.0 out.1
  - name: the evictions
    run: grep '^004' job.log
    sort: true
  - name: the jobs
    run: condor_q alice -af:ln JobStatus VacateReason VacateReasonCode
