title: A limit may be closed, unknown, one of a set or computed
scheduler: htcondor
covers: [concurrency_limits, concurrency_limits_expr, condor_q]
pool: {like: slots}
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      transfer_executable = false
      log = job.log
      queue concurrency_limits from (
        closed
        alice_own, closed
        set.alice:2
        set.alice_too
        alice_own:1000, alice_own
      )
  - submit: computed.sub
    text: |
      executable = /bin/true
      transfer_executable = false
      concurrency_limits_expr = strcat("clo", "sed")
      queue
  - wait:
      run: '[ $(condor_history alice -af ProcId | wc -l) -ge 2 ]'
  - run: date +%s > then
witness:
  run: '[ "$(condor_status -negotiator -af LastNegotiationCycleTime1)" -gt $(< then) ]'
observe:
  - name: those that wait
    run: condor_q alice -af:l ConcurrencyLimits JobStatus NumJobMatches
    sort: true
