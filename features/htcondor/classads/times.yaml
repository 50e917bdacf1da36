title: Times and spans are made, added and formatted
scheduler: htcondor
covers: [time(), absTime(), relTime(), formatTime(), interval()]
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
  - name: absTime
    each: ['86400, 0', '86400, 3600', '"2001-02-03T04:05:06+01:00"', '"2001-02-03"', '"yesterday"', Missing]
    run: condor_status -ads ad -format 'absTime = %V\n' "absTime($VALUE)"
  - name: relTime
    each: ['3661', '-90.5', '"1+02:03:04"', '"2h 5m"', '"soon"']
    run: condor_status -ads ad -format 'relTime = %V\n' "relTime($VALUE)"
  - name: formatTime
    each: ['86400', '86400, "%Y-%m-%d %H:%M %Z"', '0, "%j %%"', '0, ""', '-1, "%Y"', Text, '0, 1']
    run: condor_status -ads ad -format 'formatTime = %V\n' "formatTime($VALUE)"
  - name: interval
    each: ['0', '67', '3600', '1472523', '-5', '1.5', Text]
    run: condor_status -ads ad -format 'interval = %V\n' "interval($VALUE)"
  - name: arithmetic
    each: [
      time(), time(1), CurrentTime, 'absTime(86400, 0) + relTime(60)', 'absTime(100, 0) - absTime(40, 0)', relTime(60) * 2,
      'absTime(0, 0) < absTime(1, 0)',
    ]
    run: condor_status -ads ad -format 'time = %V\n' "$VALUE"
