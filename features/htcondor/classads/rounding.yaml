title: Numbers are rounded, raised and quantized
scheduler: htcondor
covers: [floor(), ceiling(), round(), pow(), quantize(), random()]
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
  - name: floor
    each: ['2.7', '-2.1', '"3.5"', Text, Missing]
    run: condor_status -ads ad -format 'floor = %V\n' "floor($VALUE)"
  - name: ceiling
    each: ['2.1', '-2.7', 'true', '1, 2']
    run: condor_status -ads ad -format 'ceiling = %V\n' "ceiling($VALUE)"
  - name: round
    each: ['0.5', '1.5', '2.5', '-2.5', '3000000000.7', Items]
    run: condor_status -ads ad -format 'round = %V\n' "round($VALUE)"
  - name: pow
    each: ['2, 10', '2, -1', '0, 0', '2.0, 0.5', '-8, 0.5', '2, 62', '2, 64', 'Text, 2']
    run: condor_status -ads ad -format 'pow = %V\n' "pow($VALUE)"
  - name: quantize
    each: ['3, 8', '0, 4', '9, 2.5', '-3, 2', '3, 0', '3, {1, 2, 8}', '20, {1, 8}', '3, {}', '3, {1, "a"}', 'Missing, 2']
    run: condor_status -ads ad -format 'quantize = %V\n' "quantize($VALUE)"
  - name: random
    each: ['1', '0', '-1', Text]
    run: condor_status -ads ad -format 'random = %V\n' "random($VALUE)"
