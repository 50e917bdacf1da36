title: What the schedd's cron job prints goes into its ad
scheduler: htcondor
covers: [condor_status]
pool: {like: access-point}
witness:
  run: condor_status -schedd -af Name | grep .
observe:
  - name: the ad
    run: for _ in {1..20}; do condor_status -schedd -long | grep SiteName && exit; sleep 0.5; done; exit 1
