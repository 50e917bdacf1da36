title: The submit tool's settings give defaults, add clauses and refuse what the site forbids
scheduler: htcondor
covers: [getenv, rank, request_disk, request_memory, requirements, retry_until]
steps:
  - run: |
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the setting
    each:
      - JOB_DEFAULT_REQUESTMEMORY=2048
      - JOB_DEFAULT_REQUESTMEMORY=2G
      - JOB_DEFAULT_REQUESTDISK=1G
      - JOB_DEFAULT_REQUESTCPUS=2
      - JOB_DEFAULT_NOTIFICATION=Error
      - JOB_DEFAULT_LEASE_DURATION=60
      - DEFAULT_UNIVERSE=local
      - DEFAULT_UNIVERSE=nowhere
      - DEFAULT_JOB_MAX_RETRIES=7 retry_until = 3
      - APPEND_REQUIREMENTS=HasSite requirements = HasMine
      - APPEND_REQ_VANILLA=HasSite
      - APPEND_RANK=Mips rank = Memory
      - DEFAULT_RANK=Mips
      - SUBMIT_ATTRS=Site
      - SUBMIT_ATTRS=Site,Site,Unset
      - SUBMIT_ATTRS=+Site +Site = 8
      - SUBMIT_ALLOW_GETENV=false getenv = true
      - SUBMIT_ALLOW_GETENV=false getenv = HOME
      - SUBMIT_DEFAULT_SHOULD_TRANSFER_FILES=NO
      - SUBMIT_REQUEST_MISSING_UNITS=warn request_memory = 100
      - SUBMIT_REQUEST_MISSING_UNITS=error request_disk = 100
      - SUBMIT_REQUEST_MISSING_UNITS=error request_memory = 0
      - SUBMIT_GENERATE_CUSTOM_RESOURCE_REQUIREMENTS=false request_licences = 1
      - WARN_ON_UNUSED_SUBMIT_FILE_MACROS=false outptu = out
    run: |
      read -r setting line <<< "$VALUE"
      env _CONDOR_Site=7 "_CONDOR_$setting" condor_submit base.sub -append "${line:-#}" -dry-run job.ad -queue 1 > /dev/null &&
        comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)
