title: Strings are joined, cut and changed in case
scheduler: htcondor
covers: [strcat(), join(), substr(), toUpper(), toLower()]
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
  - name: strcat
    each: ['"a", Num, 1.5, true', '', '"a", Missing', '"a", error', Items, '"a", [b = 1]']
    run: condor_status -ads ad -format 'strcat = %V\n' "strcat($VALUE)"
  - name: join
    each: [
      '",", "a", Num', '", ", Items', Items, '",", {}', '",", "a", Missing, "b"', '",", {"a", Missing}', 'Missing, "a", "b"',
      '","',
    ]
    run: condor_status -ads ad -format 'join = %V\n' "join($VALUE)"
  - name: substr
    each: [
      'Text, 1', 'Text, -2', 'Text, 1, 2', 'Text, 1, -1', 'Text, 9', 'Text, -9, 2', 'Text, 1, 0', 'Num, 0', 'Text, 1.5', Text,
    ]
    run: condor_status -ads ad -format 'substr = %V\n' "substr($VALUE)"
  - name: toUpper
    each: [Text, '"é1a"', 'true', Missing]
    run: condor_status -ads ad -format 'toUpper = %V\n' "toUpper($VALUE)"
  - name: toLower
    each: ['"ABC"', '1E3', '"A", "B"']
    run: condor_status -ads ad -format 'toLower = %V\n' "toLower($VALUE)"
