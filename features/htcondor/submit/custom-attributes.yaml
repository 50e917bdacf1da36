title: A user's own attributes are parsed as expressions
scheduler: htcondor
covers: [request_memory]
steps:
  - run: |
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the attribute
    each:
      - +Project = "higgs"
      - MY.Project = "higgs"
      - my.project = higgs
      - +Project = two words
      - +Project = "unclosed
      - +Project =
      - +Project = 1\n+PROJECT = 2
      - +List = {1, "two", [three = 3]}
      - +Path = "C:\\\\dir\\\\"
      - +Quote = "say \\"hi\\""
      - +Big = 9223372036854775807
      - +Real = 1e-3
      - +A = 1\n+B = $(MY.A) + 1
      - +1st = 1
      - +a.b = 1
      - + = 1
      - +RequestMemory = 5\nrequest_memory = 6
      - +Requirements = true
      - +JobUniverse = 12
      - -Project = 1
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)
