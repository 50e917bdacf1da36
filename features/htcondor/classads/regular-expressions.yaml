title: Regular expressions match and replace
scheduler: htcondor
covers: [regexp(), regexpMember(), regexps(), replace(), replaceall()]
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
  - name: regexp
    each: [
      '"^s.v", Text', '"^S", Text', '"^S", Text, "i"', '"^b", "a\nb", "m"', '"a.b", "a\nb", "s"', '"s e", Text, "x"',
      '"(", Text', '"", ""', '"7", Num', '"a", Missing',
    ]
    run: condor_status -ads ad -format 'regexp = %V\n' "regexp($VALUE)"
  - name: regexpMember
    each: ['"^b", {"a", "bc"}', '"B", {"b"}, "i"', '"a", {}', '"a", {1, "a"}', '"a", {Missing}', '"a", "a"']
    run: condor_status -ads ad -format 'regexpMember = %V\n' "regexpMember($VALUE)"
  - name: regexps
    each: [
      '"(e)(v)", Text, "\\2\\1"', '"x", Text, "y"', '"e", Text, "E", "f"', '"e", Text, "E", "fg"', '"(e)", Text, "\\5"',
      '"e", Text',
    ]
    run: condor_status -ads ad -format 'regexps = %V\n' "regexps($VALUE)"
  - name: replace
    each: ['"e", Text, ""', '"x", Text, "y"', '"(E)", Text, "<\\1>", "i"', '"[", Text, "y"']
    run: condor_status -ads ad -format 'replace = %V\n' "replace($VALUE)"
  - name: replaceall
    each: ['"e", Text, "\\0\\0"', '"^s", "sss", "x"', '"e+", "", "x"', '"e", Missing, "x"']
    run: condor_status -ads ad -format 'replaceall = %V\n' "replaceall($VALUE)"
