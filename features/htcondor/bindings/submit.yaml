title: A job that Python submits runs, and its events are read back
scheduler: htcondor
covers: [htcondor]
steps:
  - run: |
      cat > run.py <<'END'
      import htcondor2 as htcondor
      description = htcondor.Submit({
          "executable": "/bin/echo", "transfer_executable": "false", "arguments": "$(word) $(Step)", "output": "out.$(Process)",
          "log": "job.log",
      })
      result = htcondor.Schedd().submit(description, itemdata=iter([{"word": "one"}, {"word": "two words"}]))
      print("Result =", result.cluster(), result.first_proc(), result.num_procs(), result.clusterad()["JobSubmitMethod"])
      END
  - run: python3 run.py
witness:
  run: '[ $(condor_history alice -af ProcId | wc -l) = 2 ]'
observe:
  - name: the output
    run: cat out.0 out.1
  - name: the events
    run: |
      python3 - <<'END'
      import htcondor2 as htcondor
      for event in htcondor.JobEventLog("job.log").events(stop_after=0):
          if event.proc == 0 and event.type.name in ("SUBMIT", "EXECUTE", "JOB_TERMINATED"):
              print(event.type.name, "=", event.cluster, event.get("ReturnValue"), *sorted(key for key in event if "Usage" not in key))
      END
  - name: the history
    run: |
      python3 - <<'END'
      import htcondor2 as htcondor
      schedd = htcondor.Schedd()
      print(sorted((ad["ProcId"], ad["ExitCode"]) for ad in schedd.history('Owner == "alice"', ["ProcId", "ExitCode"])))
      print(len(list(schedd.history('Owner == "alice"', ["ProcId"], match=1))))
      END
