title: A job may name larger requests for its next tries
scheduler: htcondor
covers: [request_disk, request_memory, retry_request_disk, retry_request_memory, retry_request_memory_increase,
  retry_request_memory_max]
steps:
  - run: |
      cat > base.sub <<'EOF'
      executable = /bin/true
      request_memory = 1G
      request_disk = 1G
      EOF
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the request
    each:
      - retry_request_memory = 4G
      - retry_request_memory = 2G, 4G, 8192
      - retry_request_memory = 2G, 2G
      - retry_request_memory = 4G, 2G
      - retry_request_memory = 512
      - retry_request_memory = RequestMemory * 2
      - retry_request_memory = 2G,
      - retry_request_memory_max = 8G
      - retry_request_memory_increase = 1G
      - retry_request_memory_increase = RequestMemory * 4\nretry_request_memory_max = 16G
      - retry_request_memory_increase = -1G\nretry_request_memory_max = 16G
      - retry_request_memory = 2G\nretry_request_memory_max = 16G
      - retry_request_disk = 2G
      - retry_request_disk = 2G, 4G
      - retry_request_disk = 4G, 2G
      - retry_request_disk = a lot
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)
