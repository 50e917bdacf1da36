title: Settings that take a list take none, one, two and a repeated value
scheduler: htcondor
covers: [condor_status, condor_ping]
steps:
  - run: printf 'executable = /bin/true\nqueue\n' > job.sub
witness:
  run: condor_submit -dry-run - job.sub | grep ^Cmd
observe:
  - name: SUBMIT_ATTRS
    each: ['', SiteA, 'SiteA, SiteB', SiteA SiteB, 'SiteA, sitea', ',SiteB,,', +SiteA, SiteC]
    run: >-
      _CONDOR_SiteA=1 _CONDOR_SiteB='"b"' _CONDOR_SUBMIT_ATTRS=$VALUE condor_submit -dry-run ad job.sub && sed -n '/^Site/Ip'
      ad | sort
  - name: COLLECTOR_HOST
    each: ['', cm, 'cm:9618', 'cm, cm', nosuch.invalid]
    run: _CONDOR_COLLECTOR_HOST=$VALUE condor_status -schedd -af Name
  - name: SEC_CLIENT_AUTHENTICATION_METHODS
    each: ['', FS, 'IDTOKENS, FS', fs fs, 'NOSUCH, FS', CLAIMTOBE, NOSUCH]
    run: _CONDOR_SEC_CLIENT_AUTHENTICATION_METHODS=$VALUE condor_ping -type schedd -table WRITE
  - name: SEC_CLIENT_CRYPTO_METHODS
    each: [AES, 'BLOWFISH, AES', '3DES', 'AES, AES', NOSUCH]
    run: _CONDOR_SEC_CLIENT_CRYPTO_METHODS=$VALUE condor_ping -type schedd -table WRITE
