title: Python queries, edits and acts on jobs
scheduler: htcondor
covers: [condor_q]
steps:
  - run: |
      cat > try.py <<'END'
      import classad2 as classad, htcondor2 as htcondor
      schedd, collector, mine = htcondor.Schedd(), htcondor.Collector(), 'Owner == "alice"'
      def jobs(*names):
          return sorted([ad["ProcId"], *(str(ad.get(name)) for name in names)] for ad in schedd.query(mine, ["ProcId", *names]))
      def held(**more):
          return htcondor.Submit({"executable": "/bin/true", "hold": "true", **more})
      for number, line in enumerate(open(0)):
          try:
              result = repr(eval(line))
          except Exception as error:
              result = f"{type(error).__name__}: {error}"
          print(f"result{number} =", line.strip(), "gives", " ".join(result.split()))
      END
  - submit: job.sub
    text: |
      executable = /bin/true
      transfer_executable = false
      requirements = false
      log = job.log
      queue 3
  - run: condor_q alice -limit 1 -af ClusterId > id
witness:
  run: condor_q alice -af ProcId | grep -x 2
observe:
  - name: queries
    run: |
      python3 try.py <<'END'
      len(schedd.query(mine, limit=2))
      len(schedd.query(classad.ExprTree(mine + " && ProcId > 0")))
      sorted(schedd.query(mine, ["Cmd", "Missing"])[0])
      schedd.query(mine, ["ProcId"], callback=lambda ad: ad["ProcId"] or None, opts=htcondor.QueryOpt.DefaultMyJobsOnly).__len__()
      [ad["Jobs"] for ad in schedd.query(mine, opts=htcondor.QueryOpt.SummaryOnly)]
      len(schedd.query(mine, opts=htcondor.QueryOpt.IncludeClusterAd))
      schedd.query("1 +")
      END
  - name: edits and actions
    run: |
      python3 try.py <<END
      schedd.edit(mine, "Size", "1"), jobs("Size")
      schedd.edit(["$(< id).1"], "Size", classad.ExprTree("ProcId + 1")), jobs("Size")
      schedd.edit("$(< id).2", "Size", classad.quote("big")), jobs("Size")
      schedd.edit(mine, "Size", "1 +")
      schedd.edit(mine, "ProcId", "9")
      sorted(schedd.act(htcondor.JobAction.Hold, ["$(< id).0", "$(< id).9"], "by Python").items()), jobs("HoldReason")
      schedd.act(htcondor.JobAction.Release, mine)["TotalSuccess"], jobs("JobStatus")
      schedd.act(htcondor.JobAction.Hold, $(< id))["TotalSuccess"]
      schedd.act(htcondor.JobAction.Remove, [])
      schedd.act(htcondor.JobAction.Remove, mine)["TotalSuccess"]
      END
    mask: (?<=TotalJobAds)\W+\d+
