title: Functions tell a value's type
scheduler: htcondor
covers: [
  isUndefined(), isError(), isString(), isInteger(), isReal(), isBoolean(), isList(), isClassAd(), isAbstime(),
  isReltime(),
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
  - name: isUndefined
    each: [Missing, Sum, error, Num, '']
    run: condor_status -ads ad -format 'isUndefined = %V\n' "isUndefined($VALUE)"
  - name: isError
    each: ['1/0', Text + 1, Missing, '1, 2']
    run: condor_status -ads ad -format 'isError = %V\n' "isError($VALUE)"
  - name: isString
    each: [Text, Num, Missing]
    run: condor_status -ads ad -format 'isString = %V\n' "isString($VALUE)"
  - name: isInteger
    each: [Num, '1.0', 'true']
    run: condor_status -ads ad -format 'isInteger = %V\n' "isInteger($VALUE)"
  - name: isReal
    each: ['1.0', Num, '1e3']
    run: condor_status -ads ad -format 'isReal = %V\n' "isReal($VALUE)"
  - name: isBoolean
    each: ['true', '1', Num > 1]
    run: condor_status -ads ad -format 'isBoolean = %V\n' "isBoolean($VALUE)"
  - name: isList
    each: [Items, 'split("a b")', '"1,2"']
    run: condor_status -ads ad -format 'isList = %V\n' "isList($VALUE)"
  - name: isClassAd
    each: ['[a = 1]', 'Slots[0]', Items]
    run: condor_status -ads ad -format 'isClassAd = %V\n' "isClassAd($VALUE)"
  - name: isAbstime
    each: [absTime(0), '0']
    run: condor_status -ads ad -format 'isAbstime = %V\n' "isAbstime($VALUE)"
  - name: isReltime
    each: [relTime(5), '5']
    run: condor_status -ads ad -format 'isReltime = %V\n' "isReltime($VALUE)"
