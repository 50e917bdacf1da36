title: Strings and versions are put in order
scheduler: htcondor
covers: [
  strcmp(), stricmp(), versioncmp(), versionGT(), versionGE(), versionLT(), versionLE(), versionEQ(), version_in_range(),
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
  - name: strcmp
    each: ['"a", "a"', '"a", "B"', '"a", "c"', '1, "1"', 'Missing, "a"']
    run: condor_status -ads ad -format 'strcmp = %V\n' "strcmp($VALUE)"
  - name: stricmp
    each: ['"a", "A"', '"a", "B"', '"a"']
    run: condor_status -ads ad -format 'stricmp = %V\n' "stricmp($VALUE)"
  - name: versioncmp
    each: ['"1.9", "1.10"', '"1.0", "1.0"', '"1.01", "1.1"', '"2", "1.9"', '"", "1"', '1, 2', 'Missing, "1"']
    run: condor_status -ads ad -format 'versioncmp = %V\n' "versioncmp($VALUE)"
  - name: versionGT
    each: ['"8.10", "8.9"', '"8.9", "8.9"', 'Missing, "1"']
    run: condor_status -ads ad -format 'versionGT = %V\n' "versionGT($VALUE)"
  - name: versionGE
    each: ['"8.9", "8.9"', '"8.9", "8.9.1"']
    run: condor_status -ads ad -format 'versionGE = %V\n' "versionGE($VALUE)"
  - name: versionLT
    each: ['"8.9", "8.10"', '"1a", "1b"']
    run: condor_status -ads ad -format 'versionLT = %V\n' "versionLT($VALUE)"
  - name: versionLE
    each: ['"8.9", "8.9"', '"10", "9"']
    run: condor_status -ads ad -format 'versionLE = %V\n' "versionLE($VALUE)"
  - name: versionEQ
    each: ['"8.9", "8.9"', '"8.9", "8.9.0"', '"8.9"']
    run: condor_status -ads ad -format 'versionEQ = %V\n' "versionEQ($VALUE)"
  - name: version_in_range
    each: ['"8.9", "8.1", "8.10"', '"8.1", "8.1", "8.1"', '"9", "10", "1"', '"1", "2"']
    run: condor_status -ads ad -format 'version_in_range = %V\n' "version_in_range($VALUE)"
