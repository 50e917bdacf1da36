title: A URL of an object store comes with the files that hold its keys
scheduler: htcondor
covers: [aws_access_key_id_file, aws_region, aws_secret_access_key_file, gs_access_key_id_file, gs_secret_access_key_file,
  output_destination, s3_access_key_id_file, s3_secret_access_key_file, should_transfer_files, transfer_input_files]
steps:
  - run: |
      echo id > id && echo secret > secret
      cat > base.sub <<'EOF'
      executable = /bin/true
      should_transfer_files = yes
      EOF
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the store
    each:
      - transfer_input_files = s3://store.invalid/bucket/key
      - transfer_input_files = s3://store.invalid/key\naws_access_key_id_file = id\naws_secret_access_key_file = secret
      - output_destination = s3://store.invalid/out\naws_region = nowhere-1
      - s3_access_key_id_file = id\ns3_secret_access_key_file = secret
      - gs_access_key_id_file = id\ngs_secret_access_key_file = secret
      - aws_access_key_id_file = id\ns3_access_key_id_file = secret
      - aws_access_key_id_file = missing
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)
