title: Lists of numbers are summed up and compared
scheduler: htcondor
covers: [sum(), avg(), min(), max(), anyCompare(), allCompare()]
steps:
  - run: |
      cat > ad <<'END'
      Num = 7
      Text = "seven"
      Sum = Num + Missing
      Items = { 1, 2, 3 }
      Slots = { [ Cpus = 1 ], [ Cpus = 4 ], [ Name = "x" ] }
      END
witness:
  run: condor_status -ads ad -af 'Num + 1' | grep -x 8
observe:
  - name: sum
    each: [Items, '{}', '{1, 2.5}', '{1, Missing}', '{1, "a"}', '{true, true}', '1, 2']
    run: condor_status -ads ad -format 'sum = %V\n' "sum($VALUE)"
  - name: avg
    each: [Items, '{}', '{1, 2}', '{1, Missing}', Num]
    run: condor_status -ads ad -format 'avg = %V\n' "avg($VALUE)"
  - name: min
    each: [Items, '{}', '{2, 1.5}', '{Missing, 3}', '{"a", "b"}']
    run: condor_status -ads ad -format 'min = %V\n' "min($VALUE)"
  - name: max
    each: [Items, '{}', '{1, 1.0}', '{Missing}', '{1, error}']
    run: condor_status -ads ad -format 'max = %V\n' "max($VALUE)"
  - name: anyCompare
    each: ['"<", Items, 2', '"==", {"A"}, "a"', '"is", {"A"}, "a"', '">", {}, 1', '"~", Items, 1', '"<", {Missing}, 1']
    run: condor_status -ads ad -format 'anyCompare = %V\n' "anyCompare($VALUE)"
  - name: allCompare
    each: ['"<", Items, 4', '"!=", Items, 2', '">", {}, 1', '"isnt", Items, undefined', '"<", Num, 1']
    run: condor_status -ads ad -format 'allCompare = %V\n' "allCompare($VALUE)"
