title: classad_eval finds attributes in its own ad and in the target
scheduler: htcondor
covers: [classad_eval, classad_version]
steps:
  - run: >-
      echo '[ Size = 1; Mine = MY.Size; Theirs = TARGET.Size; Either = Only; Loop = Back; Back = Loop ]' > my && echo '[ Size
      = 2; Only = 3 ]' > target
witness:
  run: classad_eval -quiet '1 + 1' | grep -x 2
observe:
  - name: references
    run: classad_eval -quiet -my-file my -target-file target Mine Theirs Either size MY.Only TARGET.Missing
  - name: a loop
    run: classad_eval -quiet -my-file my Loop
  - name: a context that changes
    run: classad_eval 'a = 2' 'a * 2' '[ a = 3; b = a ]' 'b' 'a = undefined' 'b'
  - name: nested ads
    run: classad_eval -quiet 'x = 1; n = [ x = 2; y = x; up = parent.x; top = .x ]' n.y n.up n.top
  - name: mistakes
    each: ['1+', -file nosuch 1, -file, -nosuch]
    run: classad_eval $VALUE
  - name: the library's version
    run: classad_version
    ignore: GCC
