title: Strings and names are split into lists
scheduler: htcondor
covers: [split(), splitUserName(), splitSlotName(), envV1ToV2(), mergeEnvironment()]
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
  - name: split
    each: [
      '"a b,c"', '""', '"  a  "', '"a,,b"', '"a, ,b"', '"a:b::c", ":"', '"a:b;c", ":;"', '"a b", ""', '",a,"', Num, Missing,
    ]
    run: condor_status -ads ad -format 'split = %V\n' "split($VALUE)"
  - name: splitUserName
    each: ['"ann@example.invalid"', '"ann"', '"a@b@c"', '"@"', Num]
    run: condor_status -ads ad -format 'splitUserName = %V\n' "splitUserName($VALUE)"
  - name: splitSlotName
    each: ['"slot1@host"', '"host"', '"slot1@name@host"', '""', Missing]
    run: condor_status -ads ad -format 'splitSlotName = %V\n' "splitSlotName($VALUE)"
  - name: envV1ToV2
    each: ['"A=1;B=two words"', '""', '"A"', '"A=it''s"', Missing, Num]
    run: condor_status -ads ad -format 'envV1ToV2 = %V\n' "envV1ToV2($VALUE)"
  - name: mergeEnvironment
    each: ['"A=1 B=2", "B=3"', '', '"A=''x y''", Missing', '"A=1 A=2"', '"A=''x"', Num]
    run: condor_status -ads ad -format 'mergeEnvironment = %V\n' "mergeEnvironment($VALUE)"
