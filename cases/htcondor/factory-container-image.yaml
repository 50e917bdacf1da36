title: A job factory leaves the container image out of input files that differ from job to job
description: |
  The schedd builds each job's list of input files anew from the submit digest, which lacks a container_image that is the same
  for all jobs. The image is then not sent with the job.
scheduler: htcondor
tags: [condor_submit, wrong-result]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-3092]
affected: [">=23.9.6,<24.12.14", ">=25,<25.0.3", ">=25.1,<25.3.1"]
unknown: ["<23.9.6"]
fixed_in: [24.12.14, 25.0.3, 25.3.1]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  workers: 0
steps:
  - run: touch image.sif first.dat second.dat
  - submit: job.sub.j2
    vars:
      extra: {container_image: image.sif, transfer_input_files: $(data), max_idle: 5}
      queue: data in (first.dat, second.dat)
witness:
  - {run: condor_q 1.1 -af TransferInput ContainerImage | grep 'second.dat.* image.sif$'}
checks:
  - {name: the image is among the input files, run: condor_q 1.1 -af TransferInput, matches: 'image\.sif', once: true}
settle: 1
failure: {kind: check, check: the image is among the input files}
