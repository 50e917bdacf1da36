title: Lists and nested ads are searched and indexed
scheduler: htcondor
covers: [member(), identicalMember(), size(), evalInEachContext(), countMatches()]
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
  - name: member
    each: ['2, Items', '2.0, Items', '"A", {"a"}', '1, {}', 'Missing, Items', 'Items, Items', '1, "1"']
    run: condor_status -ads ad -format 'member = %V\n' "member($VALUE)"
  - name: identicalMember
    each: ['2, Items', '2.0, Items', '"A", {"a"}', 'Missing, {undefined}']
    run: condor_status -ads ad -format 'identicalMember = %V\n' "identicalMember($VALUE)"
  - name: size
    each: [Items, Text, '"é"', '[a = 1; b = 2]', '{}', Num, Missing]
    run: condor_status -ads ad -format 'size = %V\n' "size($VALUE)"
  - name: evalInEachContext
    each: ['Cpus * 2, Slots', 'Num, Slots', 'Cpus, {}', 'Cpus, Items', 'Cpus, Missing']
    run: condor_status -ads ad -format 'evalInEachContext = %V\n' "evalInEachContext($VALUE)"
  - name: countMatches
    each: ['Cpus > 1, Slots', 'true, {}', 'Cpus, Slots', 'Cpus > 1, Missing', 'true, Num']
    run: condor_status -ads ad -format 'countMatches = %V\n' "countMatches($VALUE)"
  - name: subscripts
    each: [
      'Items[0]', 'Items[3]', 'Items[-1]', 'Items["a"]', 'Slots[1].Cpus', 'Slots[1]["cpus"]', Slots.Cpus, 'Text[0]',
      'Missing[0]',
    ]
    run: condor_status -ads ad -format 'element = %V\n' "$VALUE"
