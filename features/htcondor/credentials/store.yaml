title: A user stores, queries and deletes an OAuth credential
scheduler: htcondor
covers: [condor_store_cred, condor_config_val]
pool: {like: credd}
sharing: busy
steps:
  - run: >-
      echo '{"access_token": "made-up"}' > token
witness:
  run: condor_store_cred add-oauth -s first -i token || condor_store_cred query-oauth -s first
observe:
  - name: action
    each: [
      query-oauth -s first, query-oauth -s nosuch,
      'add-oauth -s second -H mine -S read,write -A https://service.invalid -i token', query-oauth -s second -H mine,
      add-oauth -s a/b -i token, add-oauth -s third -i nosuch, add-oauth -s third -u bob@batchlab -i token,
      delete-oauth -s first, query-oauth -s first -u alice@batchlab, query-krb, query-pwd,
    ]
    run: condor_store_cred $VALUE
  - name: the files
    run: cd "$(condor_config_val SEC_CREDENTIAL_DIRECTORY_OAUTH)"/alice && stat -c '%a %U %n' . second*
    user: root
  - name: as another user
    run: condor_store_cred query-oauth -s second -H mine -u alice@batchlab
    user: bob
