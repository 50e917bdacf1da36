title: Arithmetic and bit operators keep their precedence, and report overflow and wrong types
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
  - name: arithmetic
    each: [
      '1 + 2 * 3', '7 / 2', '-7 / 2', '-7 % 3', '7.5 % 2', '7 / 2.0', '1 / 0', '1.0 / 0', '1 % 0', '0.1 + 0.2', '2 - -2',
      '10 - 3 - 2', +Num, -Text, true + true, 'Text + "x"', Missing * 0, Missing + error, '9223372036854775807 + 1',
      '1e308 * 10',
    ]
    run: condor_status -ads ad -format 'arithmetic = %V\n' "($VALUE)"
  - name: bits
    each: ['6 & 3', '6 | 3', '6 ^ 3', ~0, '1 << 40', '-8 >> 1', '-8 >>> 60', '1.5 & 1', true & false, '1 | 2 & 4', '1 << 2 + 1']
    run: condor_status -ads ad -format 'bits = %V\n' "($VALUE)"
