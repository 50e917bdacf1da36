title: A job is given a token from the access point's issuer
scheduler: htcondor
covers: [use_oauth_services, condor_history]
pool: {like: credd}
steps:
  - submit: job.sub
    text: |
      executable = /bin/sh
      transfer_executable = false
      should_transfer_files = yes
      arguments = "-c 'cd $_CONDOR_CREDS && pwd && stat -c ""%a %U %n"" . *'"
      use_oauth_services = scitokens
      output = out
      error = err
      log = job.log
      queue
    timeout: 60
witness:
  run: condor_history alice -af ProcId | grep .
observe:
  - name: what the job saw
    run: cat out err
  - name: the record
    run: condor_history alice -af:ln OAuthServicesNeeded SendCredential ExitCode
  - name: a service that nobody issues
    run: sed -i s/scitokens/nosuch/ job.sub && condor_submit job.sub hold=true
