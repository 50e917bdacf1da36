title: Memory is requested in any unit
scheduler: htcondor
covers: [request_memory]
steps:
  - run: |
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: request_memory
    each:
      - request_memory = 100
      - request_memory = 2G
      - request_memory = 1.5 GB
      - request_memory = 512K
      - request_memory = 1 tb
      - request_memory = 2GiB
      - request_memory = 100B
      - request_memory = .5G
      - request_memory = 0
      - request_memory = -1
      - request_memory = 1e3
      - request_memory = 99999999999999999999
      - request_memory = lots
      - request_memory = 3 X
      - request_memory = "2G"
      - request_memory = undefined
      - request_memory = MemoryUsage * 2
      - request_memory = 2 * 1G
      - request_memory =
      - RequestMemory = 3G
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)
