title: Small tools tell the version, pass a command on and check a setup
scheduler: htcondor
covers: [
  condor_version, condor_sos, condor_q, condor_reschedule, condor_findhost, condor_evicted_files, condor_ssl_fingerprint,
  condor_check_config, condor_router_q, condor_ssh_to_job,
]
witness:
  run: condor_version | grep CondorVersion
observe:
  - name: condor_version
    each: ['', -arch, -opsys, -nosuch]
    run: condor_version $VALUE
  - name: condor_sos
    run: condor_sos condor_q alice -af ClusterId
  - name: condor_reschedule
    run: condor_reschedule
  - name: condor_findhost
    each: [-c false, -n 0]
    run: condor_findhost $VALUE
  - name: condor_evicted_files
    run: condor_evicted_files dir 99999999.0
  - name: condor_ssl_fingerprint
    run: condor_ssl_fingerprint /dev/null
  - name: condor_check_config
    run: condor_check_config
  - name: condor_router_q
    run: condor_router_q -idle
  - name: condor_ssh_to_job
    run: condor_ssh_to_job 99999999.0 true
