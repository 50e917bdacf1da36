title: The schedd refuses or corrects attributes that are not the user's to set
scheduler: htcondor
steps:
  - run: |
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the attribute
    each:
      - +Owner = "nobody"
      - +Owner = undefined
      - +User = "nobody@batchlab"
      - +ProcId = 7
      - +QDate = 5
      - +GlobalJobId = "mine"
      - +NumJobStarts = 3
      - +MyType = "Machine"
      - +AuthTokenSubject = "someone"
      - +x509userproxysubject = "someone"
    run: |
      id=$(condor_submit -terse base.sub hold=true -append "$VALUE" -queue 1) && name=${VALUE%% *} &&
        condor_q "${id%% *}" -af:l "${name#+}"
