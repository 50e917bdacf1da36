title: condor_ping tells what a user and an admin may ask of each daemon
scheduler: htcondor
covers: [condor_ping]
sharing: busy
witness:
  run: condor_ping -type schedd READ
observe:
  - name: a user
    each: [-type schedd, -type master, -type collector, -type negotiator]
    run: condor_ping $VALUE -table ALL
  - name: an admin
    run: condor_ping -type schedd -table ALL
    user: root
  - name: option
    each: [WRITE, -quiet WRITE, -quiet ADMINISTRATOR, QMGMT_WRITE_CMD, '60011', NOSUCH, -name nosuch.invalid READ]
    run: condor_ping -type schedd $VALUE
  - name: the session
    run: condor_ping -type schedd -verbose WRITE | grep -iE '^(Auth|Encr|Integ|Remote Mapping|All auth)'
  - name: a client's demands
    each: [AUTHENTICATION=NEVER, AUTHENTICATION=REQUIRED, ENCRYPTION=NEVER, INTEGRITY=REQUIRED]
    run: env _CONDOR_SEC_CLIENT_$VALUE condor_ping -type schedd -table READ WRITE
