title: Cores, disk and custom resources are requested, and each adds to the requirements
scheduler: htcondor
covers: [image_size, request_cpus, request_disk]
steps:
  - run: |
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the request
    each:
      - request_cpus = 4
      - request_cpus = 0
      - request_cpus = -2
      - request_cpus = 1.5
      - request_cpus = undefined
      - request_cpus = max({2, TARGET.Cpus / 2})
      - request_cpus = two cores
      - request_cpu = 2
      - request_disk = 100
      - request_disk = 1.5M
      - request_disk = 3 TB
      - request_disk = DiskUsage * 2
      - request_disk = 1 PB
      - request_disk = undefined
      - request_licences = 2
      - request_licences = 0
      - request_licences = "gold"
      - request_x = 1
      - request__hidden = 1
      - image_size = 8000
      - image_size = 8M
      - image_size = 0
      - image_size = big
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)
    keep: usage
