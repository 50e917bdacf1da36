title: A job with output_destination is held if its output has a directory
description: |
  The starter hands the plugin the directory itself as well as the files in it. A plugin can copy only files, so the
  transfer fails.
scheduler: htcondor
tags: [starter, stuck-job]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-2594]
affected: [">=23.9.6,<23.10.1"]
unknown: ["<23.9.6"]
fixed_in: [23.10.1]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  clock: 3
  workers: 1
  # By default the plugin tries again for more than three minutes.
  environment: {CONDOR_CURL_MAX_RETRY_ATTEMPTS: "1"}
  files:
    submit:
      /home/alice/job.sh: |
        #!/bin/sh
        mkdir results
        echo done > results/a.txt
steps:
  - {run: mkdir -p -m 777 /tmp/store /tmp/store/results, node: worker}
  - submit: job.sub.j2
    vars:
      executable: job.sh
      transfer: true
      extra: {should_transfer_files: "YES", transfer_output_files: results, output_destination: "file:///tmp/store"}
witness:
  - {log: job.log, matches: Started transferring output files, timeout: 30}
  - {log: job.log, matches: Job terminated|Job was held, timeout: 20}
checks:
  - {name: the output is delivered, run: grep -m 1 -E 'Normal termination|curl_plugin' job.log, matches: Normal, once: true}
settle: 1
failure: {kind: check, check: the output is delivered, message: cannot open /tmp/store/results}
