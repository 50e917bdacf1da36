title: Demands on a GPU are combined into one constraint
scheduler: htcondor
covers: [cuda_version, gpus_maximum_capability, gpus_minimum_capability, gpus_minimum_memory, gpus_minimum_runtime,
  request_gpus, require_gpus]
steps:
  - run: |
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the request
    each:
      - request_gpus = 1
      - request_gpus = 0
      - request_gpu = 1
      - request_gpus = -1
      - require_gpus = Capability > 7
      - request_gpus = 2\nrequire_gpus = Capability > 7
      - request_gpus = 1\nrequire_gpus = Capability >
      - request_gpus = 1\ngpus_minimum_capability = 7.5\ngpus_maximum_capability = 9
      - request_gpus = 1\ngpus_minimum_capability = 8\nrequire_gpus = Capability < 9
      - request_gpus = 1\ngpus_minimum_capability = new
      - request_gpus = 1\ngpus_minimum_memory = 4GB
      - request_gpus = 1\ngpus_minimum_memory = 4000\nrequire_gpus = DeviceName == "A100"
      - request_gpus = 1\ngpus_minimum_memory = 4 lots
      - gpus_minimum_memory = 4GB
      - request_gpus = 1\ngpus_minimum_runtime = 11.2
      - request_gpus = 1\ngpus_minimum_runtime = 12
      - request_gpus = 1\ngpus_minimum_runtime = 11020
      - request_gpus = 1\ngpus_minimum_runtime = 11.2.1
      - request_gpus = 1\ncuda_version = 9.1
      - cuda_version = nine
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)
