title: Literals and expressions are parsed and printed again
scheduler: htcondor
witness:
  run: echo 'A = 1 + 2' | condor_status -ads /dev/stdin -af A | grep -x 3
observe:
  - name: literal
    each: [
      '010', '0x1F', '1.', '.5', '1e-7', '1.23456789012345678', '100000000000000000.0', '9223372036854775808',
      '-9223372036854775808', '2K', '-0.0', 'TRUE', Undefined, '"a\"b"', '"a\\b"', '"tab\t"', '"\101"', '"ends\"', '"a" "b"',
      '"open', "'odd name'", '{1,{2,{}},}', '[a=1;b=[c=a];]', ((1+2))*3, '1 /* note */ + 2', '1 2', nosuch(1), Written, '',
    ]
    run: >-
      printf 'Written = %s\n' "$VALUE" > ad && condor_status -ads ad -format 'raw = %r\n' Written -format 'literal = %V\n'
      Written
