title: Numbers in a delimited string are counted and summed up
scheduler: htcondor
covers: [stringListSize(), stringListSum(), stringListAvg(), stringListMin(), stringListMax()]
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
  - name: stringListSize
    each: ['""', '"a"', '"a, b"', '"a,a"', '"a,,b"', '"a b"', '"a b;c", ";"', '" , "', Num, Missing]
    run: condor_status -ads ad -format 'stringListSize = %V\n' "stringListSize($VALUE)"
  - name: stringListSum
    each: ['""', '"1,2"', '"1, 2.5"', '"1;2", ";"', '"1,a"', '"3000000000,1"', '"1e2"']
    run: condor_status -ads ad -format 'stringListSum = %V\n' "stringListSum($VALUE)"
  - name: stringListAvg
    each: ['""', '"1,2"', '"4"', '"a"']
    run: condor_status -ads ad -format 'stringListAvg = %V\n' "stringListAvg($VALUE)"
  - name: stringListMin
    each: ['""', '"3,-1"', '"2,1.5"', '"1x"']
    run: condor_status -ads ad -format 'stringListMin = %V\n' "stringListMin($VALUE)"
  - name: stringListMax
    each: ['""', '"-3,-1"', '"1|10|9", "|"', Items]
    run: condor_status -ads ad -format 'stringListMax = %V\n' "stringListMax($VALUE)"
