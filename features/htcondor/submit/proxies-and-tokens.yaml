title: A proxy or a token that is not there is refused
scheduler: htcondor
covers: [delegate_job_GSI_credentials_lifetime, scitokens_file, use_oauth_services, use_scitokens, use_x509userproxy,
  x509userproxy]
steps:
  - run: |
      echo nonsense > garbage
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the credential
    each:
      - use_x509userproxy = true
      - use_x509userproxy = false
      - x509userproxy = missing
      - x509userproxy = garbage
      - delegate_job_GSI_credentials_lifetime = 3600
      - delegate_job_GSI_credentials_lifetime = long
      - use_scitokens = true
      - use_scitokens = auto
      - use_scitokens = perhaps
      - scitokens_file = garbage
      - scitokens_file = garbage\nuse_scitokens = false
      - use_oauth_services = box, drive, box
      - use_oauth_services = box\nbox_oauth_permissions_mine = read:/a\nbox_oauth_resource_mine = https://box.invalid
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)
    mask: x509up_u\d+
