title: Names, priorities and addresses go into the ad as they were written
scheduler: htcondor
covers: [batch_name, description, email_attributes, notification, notify_user, priority]
steps:
  - run: |
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the command
    each:
      - batch_name = nightly run
      - batch_name = "quoted"
      - batch_name = a"b\\c
      - batch_name = größe
      - description = what it does
      - description = "quoted"
      - priority = 10
      - priority = -2147483648
      - priority = 2147483648
      - priority = 2 + 3
      - priority = 1.5
      - priority = high
      - notification = Always
      - notification = complete
      - notification = Start
      - notification = ERROR
      - notification = sometimes
      - notify_user = a@mail.invalid, b@mail.invalid
      - notify_user = never
      - email_attributes = RemoteHost, ExitCode RemoteHost
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)
