title: A transform sets attributes, as written or evaluated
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
      SET New Cpus + 1, set cpus 4, SET New = 1, SET New, SET New 1 +, SET 9x 1, EVALSET New Formula + 1, EVALSET New Missing,
      'EVALSET New split("a b")', EVALSET New 1/0, DEFAULT Cpus 9, DEFAULT New 9, DEFAULT Nothing 9,
      'SET New 1\nSET New $(MY.New) + 1',
    ]
    run: printf '%b\n' "$VALUE" > rules && condor_transform_ads -rules rules ad
