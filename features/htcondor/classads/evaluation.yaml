title: Expressions are chosen, evaluated from text and turned back into text
scheduler: htcondor
covers: [ifThenElse(), eval(), unparse(), unresolved(), debug(), userHome()]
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
  - name: ifThenElse
    each: ['true, 1, 1/0', '0, 1, 2', '0.5, 1, 2', 'Missing, 1, 2', 'Text, 1, 2', 'true, 1']
    run: condor_status -ads ad -format 'ifThenElse = %V\n' "ifThenElse($VALUE)"
  - name: eval
    each: ['"Num + 1"', 'strcat("Te", "xt")', '"1 +"', Num, Missing, '""']
    run: condor_status -ads ad -format 'eval = %V\n' "eval($VALUE)"
  - name: unparse
    each: [Sum, Text, Slots, Missing, Num + 1]
    run: condor_status -ads ad -format 'unparse = %V\n' "unparse($VALUE)"
  - name: unresolved
    each: [Sum, Num, 'Sum, "^Miss"', 'Sum, "^x"', Missing]
    run: condor_status -ads ad -format 'unresolved = %V\n' "unresolved($VALUE)"
  - name: debug
    each: [Num + 1, '']
    run: condor_status -ads ad -format 'debug = %V\n' "debug($VALUE)"
  - name: userHome
    each: ['"root"', '"nosuch"', '"nosuch", "/fallback"', Num]
    run: condor_status -ads ad -format 'userHome = %V\n' "userHome($VALUE)"
