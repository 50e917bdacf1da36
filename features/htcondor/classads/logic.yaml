title: Comparisons and logic have three values, and an error
scheduler: htcondor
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
  - name: comparison
    each: [
      '"a" == "A"', '"a" =?= "A"', '1 == 1.0', '1 =?= 1.0', '1 == true', '1 == "1"', '"a" < "B"', Missing == Missing,
      Missing is undefined, Missing =!= 1, error isnt error, Items == Items, 'Items =?= Items', '3 > 2 > 1', '2 >= 2.0',
      '1 != Missing',
    ]
    run: condor_status -ads ad -format 'comparison = %V\n' "($VALUE)"
  - name: logic
    each: [
      Missing && false, Missing && true, Missing || true, false && error, error || true, '!Missing', '!5', '2 && 3',
      Text && true, true || false && false, 'Missing ? 1 : 2', 'Text ? 1 : 2', 'false ? 1 : true ? 2 : 3', 'Missing ?: 5',
      'false ?: 5', 'error ?: 5', 'Missing ?: 1 + 2', 'Num ?: 1 + 2',
    ]
    run: condor_status -ads ad -format 'logic = %V\n' "($VALUE)"
