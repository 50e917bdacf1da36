title: Arguments and environments with stray quotes are refused
scheduler: htcondor
covers: [arguments, environment]
steps:
  - run: |
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the command
    each:
      - arguments = "unclosed
      - arguments = "one 'unclosed"
      - arguments = "one" two
      - arguments = one "two"
      - arguments = "a \\"b\\""
      - arguments = "tab\there"
      - args = alias
      - arguments = a\nargs = b
      - environment = A=1;B=two words;C="q"
      - environment = A=1 B=2
      - environment = "A=1 A=2"
      - environment = "A=1;B=2"
      - environment = "A"
      - environment = "=1"
      - environment = "A= B=''"
      - environment = "A='unclosed"
      - environment = A
      - environment = ""
      - environment = |A=1|B=2;3
      - env = A=1
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)
