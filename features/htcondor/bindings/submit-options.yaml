title: Python submits with counts and item data, and is told of mistakes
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
  - name: submissions
    run: |
      python3 try.py <<'END'
      schedd.submit(held(), count=2).num_procs()
      schedd.submit(held(), count=2, itemdata=iter([{"a": "1"}, {"a": "2"}])).num_procs()
      schedd.submit(held(arguments="$(Item)"), itemdata=iter(["x", "y z"])).num_procs()
      schedd.submit(held(arguments="$(a)/$(b)"), itemdata=iter([{"a": "1, 2", "b": ""}, {"b": "4", "a": "3"}])).num_procs()
      schedd.submit(htcondor.Submit("executable = /bin/true\nhold = true\nqueue 3")).num_procs()
      jobs("Args")
      END
  - name: mistakes
    run: |
      python3 try.py <<'END'
      schedd.submit(held(executable="nosuch")).num_procs()
      schedd.submit(held(requirements="1 +")).num_procs()
      schedd.submit(held(universe="nosuch")).num_procs()
      END
