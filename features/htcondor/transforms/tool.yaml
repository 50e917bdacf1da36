title: condor_transform_ads reads and writes each format, and takes rules from the config
scheduler: htcondor
covers: [condor_transform_ads]
steps:
  - run: >-
      printf 'A = 1\nB = "x"\n\nA = 2\n' > ads && echo 'EVALSET Twice A * 2' > rules && echo '[{"A": 3}]' > ads.json && echo
      'SET Third Twice + A' > more
witness:
  run: condor_transform_ads -rules rules ads | grep 'Twice = 4'
observe:
  - name: option
    each: [
      '-', ads ads, -rules more ads, -verbose ads, -json ads.json, '-in:json ads.json', '-in:auto ads.json -out:auto -',
      'ads -out:xml -', 'ads -out:new -', nosuch,
    ]
    run: condor_transform_ads -rules rules $VALUE < ads
  - name: into a file
    run: condor_transform_ads -rules rules -out:json out ads; cat out
  - name: from the config
    each: [New, Old, 'New,Old', 'New,New']
    run: |
      export _CONDOR_JOB_TRANSFORM_New='SET New 1' _CONDOR_JOB_TRANSFORM_Old='[ set_Old = 2; copy_A = "WasA"; delete_B = true ]'
      condor_transform_ads -jobtransforms "$VALUE" ads
  - name: no rules
    run: condor_transform_ads -rules nosuch ads
