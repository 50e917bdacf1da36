title: A token that is limited, expired or damaged gives no more than it should
scheduler: htcondor
covers: [condor_token_fetch, condor_ping, condor_token_list]
steps:
  - run: >-
      mkdir -m 700 read write expired damaged none && condor_token_fetch -authz READ > read/t && condor_token_fetch -authz
      WRITE > write/t
  - run: condor_token_fetch -lifetime 1 > expired/t && date +%s > then && head -c 60 write/t > damaged/t && chmod 600 */t
  - run: printf 'executable = /bin/true\ntransfer_executable = false\nhold = true\n' > job.sub
witness:
  run: '[ $(date +%s) -gt $(( $(< then) + 2 )) ]'
observe:
  - name: ping
    each: [read, write, expired, damaged, none]
    run: |
      export _CONDOR_SEC_CLIENT_AUTHENTICATION_METHODS=IDTOKENS _CONDOR_SEC_TOKEN_DIRECTORY=$PWD/$VALUE
      condor_ping -type schedd -table WRITE ADMINISTRATOR
  - name: submit
    each: [read, write, expired]
    run: |
      export _CONDOR_SEC_CLIENT_AUTHENTICATION_METHODS=IDTOKENS _CONDOR_SEC_TOKEN_DIRECTORY=$PWD/$VALUE
      condor_submit job.sub -queue 1
  - name: listing a damaged one
    run: condor_token_list -dir damaged
