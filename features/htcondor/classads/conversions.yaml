title: Values are converted to another type
scheduler: htcondor
covers: [int(), real(), string(), bool()]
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
  - name: int
    each: ['2.9', '-2.9', '"12"', '"12abc"', '" 3.7"', '"0x10"', Text, 'true', Missing, Items, '1e30', relTime(90)]
    run: condor_status -ads ad -format 'int = %V\n' "int($VALUE)"
  - name: real
    each: [Num, '"1e3"', '"INF"', '"-inf"', '"NaN"', '""', 'false', Missing]
    run: condor_status -ads ad -format 'real = %V\n' "real($VALUE)"
  - name: string
    each: [Num, '1.5', '1e20', 'true', Items, '[a = 1]', Missing, error]
    run: condor_status -ads ad -format 'string = %V\n' "string($VALUE)"
  - name: bool
    each: ['"true"', '"FALSE"', '"yes"', '0', '2', '0.1', Missing]
    run: condor_status -ads ad -format 'bool = %V\n' "bool($VALUE)"
