title: An ad keeps its values in each of the four file formats
scheduler: htcondor
steps:
  - run: |
      cat > ad <<'END'
      MyType = "Machine"
      Name = "sample"
      Whole = -3
      Real = 1.0
      Tiny = 1.5e-10
      Yes = true
      Nothing = undefined
      Wrong = error
      Text = "quote \" slash / <tag> & é"
      Formula = Whole + 1 > 2 ? "a" : "b"
      List = { 1, "two", { 3 }, Whole }
      Nested = [ Inner = 1; Deeper = [ X = Inner ] ]
      Span = relTime(90)
      END
witness:
  run: condor_status -ads ad -af Name | grep -x sample
observe:
  - name: printed
    each: [-long, -json, -xml, '-long:new']
    run: condor_status -ads ad $VALUE
    sort: true
  - name: read back
    each: [json, xml, new]
    run: condor_status -ads ad -long:$VALUE > copy && condor_status -ads:$VALUE copy -long
  - name: guessed
    each: [long, json, xml, new]
    run: condor_status -ads ad -long:$VALUE > copy && condor_status -ads:auto copy -af:lrn Text Formula
  - name: damaged
    each: [
      'A = 1\nA = 2', 'A = 1\n\nA = 2', '# note\nA = 1', 'A = 1\nno equals sign', '[{"A": 1}, {"A":', '[{"A": null}]',
      '[ A = 1; B = ]', '',
    ]
    run: printf '%b\n' "$VALUE" > copy && condor_status -ads:auto copy -af:ln A
