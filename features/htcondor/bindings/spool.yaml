title: Python spools a job's input and retrieves its output
scheduler: htcondor
covers: [htcondor]
steps:
  - run: echo spooled > input
  - run: |
      python3 - <<'END'
      import htcondor2 as htcondor
      schedd = htcondor.Schedd()
      job = htcondor.Submit({"executable": "/bin/cat", "transfer_executable": "false", "input": "input", "output": "out"})
      result = schedd.submit(job, spool=True)
      print(*(f"{key} = {value}" for key, value in schedd.query('Owner == "alice"', ["HoldReasonCode"])[0].items() if "Hold" in key))
      schedd.spool(result)
      END
witness:
  run: condor_q alice -af JobStatus | grep -x 4
observe:
  - name: before
    run: ls
  - name: retrieved
    run: python3 -c 'import htcondor2; htcondor2.Schedd().retrieve("Owner == \"alice\"")' && cat out
