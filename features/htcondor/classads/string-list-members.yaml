title: Delimited strings are searched and compared as sets
scheduler: htcondor
covers: [
  stringListMember(), stringListIMember(), stringListsIntersect(), stringListSubsetMatch(), stringListISubsetMatch(),
  stringList_regexpMember(),
]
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
  - name: stringListMember
    each: [
      '"a", "a,b"', '"A", "a,b"', '"a", ""', '"", "a,,b"', '"a b", "a b;c", ";"', '"a", "a*"', '1, "1"', 'Missing, "a"',
      '"a", Missing',
    ]
    run: condor_status -ads ad -format 'stringListMember = %V\n' "stringListMember($VALUE)"
  - name: stringListIMember
    each: ['"A", "b, a"', '"c", "a,a"', '"a"']
    run: condor_status -ads ad -format 'stringListIMember = %V\n' "stringListIMember($VALUE)"
  - name: stringListsIntersect
    each: ['"a,b", "b,c"', '"a", "A"', '"", ""', '"a;b", "b", ";"', 'Missing, "a"']
    run: condor_status -ads ad -format 'stringListsIntersect = %V\n' "stringListsIntersect($VALUE)"
  - name: stringListSubsetMatch
    each: ['"a", "a,b"', '"a,a", "a"', '"", "a"', '"a,c", "a,b"', '"A", "a"', 'Missing, "a"', '"a", Missing']
    run: condor_status -ads ad -format 'stringListSubsetMatch = %V\n' "stringListSubsetMatch($VALUE)"
  - name: stringListISubsetMatch
    each: ['"A,b", "a,B,c"', '"a", ""', '"a:b", "B:A", ":"']
    run: condor_status -ads ad -format 'stringListISubsetMatch = %V\n' "stringListISubsetMatch($VALUE)"
  - name: stringList_regexpMember
    each: ['"^b", "a,bc"', '"^B", "a;bc", ";", "i"', '"x", ""', '"(", "a"']
    run: condor_status -ads ad -format 'stringList_regexpMember = %V\n' "stringList_regexpMember($VALUE)"
