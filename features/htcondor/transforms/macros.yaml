title: A transform has variables, conditions and loops
scheduler: htcondor
covers: [condor_transform_ads]
steps:
  - run: |
      cat > ad <<'END'
      Name = "first"
      Cpus = 2
      Formula = Cpus * 2
      Nothing = undefined
      ReqA = 1
      ReqB = 2
      END
witness:
  run: echo 'SET New 1' > rules && condor_transform_ads -rules rules ad | grep 'New = 1'
observe:
  - name: rule
    each: [
      'x = 1\nSET A $(x)\nx = 2\nSET B $(x)', SET New $(given), 'SET New "$(MY.Name) $(MY.Formula) $(MY.Missing:none)"',
      SET New $INT(MY.Formula), 'EVALMACRO n Cpus * 10\nSET New $(n)', 'if defined MY.Cpus\nSET New 1\nelse\nSET New 2\nendif',
      'EVALMACRO big Cpus > 4\nif $(big)\nSET New 1\nendif', 'if true\nSET New 1', 'REQUIREMENTS Cpus > 1\nSET New 1',
      'REQUIREMENTS Cpus > 9\nSET New 1', 'REQUIREMENTS Missing\nSET New 1', 'REQUIREMENTS >\nSET New 1',
      'NAME mine\nSET New $(Step)\nTRANSFORM 2', 'SET New "$(c)"\nTRANSFORM c in (red, blue)',
    ]
    run: >-
      printf '%b\n' "$VALUE" > rules && condor_transform_ads -rules rules given=5 ad | grep -vE '^(Formula|Nothing|Req.) ';
      exit ${PIPESTATUS[0]}
