title: The format of the log and of its times is a setting
scheduler: htcondor
steps:
  - run: |
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the options
    each: [JSON, XML, LEGACY, 'ISO_DATE,UTC', XML JSON, nonsense]
    run: |
      _CONDOR_DEFAULT_USERLOG_FORMAT_OPTIONS=$VALUE condor_submit base.sub hold=true log=log.$ROW -queue 1 > /dev/null &&
        condor_q alice -constraint "regexp(\"log.$ROW$\", UserLog)" -af:l UserLogUseXML && cat log.$ROW
    sort: true
