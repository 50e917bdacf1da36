title: Python finds daemons, and reads their ads and settings
scheduler: htcondor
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
witness:
  run: python3 -c 'import htcondor2; htcondor2.Schedd().query("false")'
observe:
  - name: the collector
    run: |
      python3 try.py <<'END'
      collector.locate(htcondor.DaemonType.Schedd, "ap")["Name"]
      sorted(collector.locate(htcondor.DaemonType.Schedd, "ap"))
      collector.locate(htcondor.DaemonType.Schedd, "nosuch.invalid")
      len(collector.locateAll(htcondor.DaemonType.Master))
      [ad["TotalCpus"] for ad in collector.query(htcondor.AdType.Startd, "PartitionableSlot", ["TotalCpus"])]
      collector.directQuery(htcondor.DaemonType.Schedd, "ap", ["Name"])["Name"]
      len(htcondor.Collector(["cm", "cm:9618"]).query(htcondor.AdType.Negotiator))
      htcondor.Collector("nosuch.invalid").query()
      type(htcondor.Negotiator().getPriorities())
      END
  - name: settings
    run: |
      python3 try.py <<'END'
      htcondor.param["uid_domain"], htcondor.param["UPDATE_INTERVAL"], htcondor.param["ENABLE_IPV6"]
      htcondor.param["NOSUCH"]
      htcondor.param.update(MINE="$(CONDOR_HOST)x"), htcondor.param["MINE"]
      htcondor.reload_config(), "MINE" in htcondor.param
      htcondor.RemoteParam(collector.locate(htcondor.DaemonType.Schedd, "ap"))["UID_DOMAIN"]
      htcondor.version(), htcondor.platform()
      END
