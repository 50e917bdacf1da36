title: A failed job loses its standard output and error if its output is transferred ON_SUCCESS
description: |
  For a failed job the starter sends back only a list of failure files. Standard output and error are added to that list
  only if the job has one of its own.
scheduler: htcondor
tags: [starter, lost-output]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-2539]
affected: [">=23.9.6,<23.10.1"]
unknown: ["<23.9.6"]
fixed_in: [23.10.1]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  clock: 3
  workers: 1
  files:
    submit:
      /home/alice/job.sh: |
        #!/bin/sh
        echo 'why it failed' >&2
        exit 3
steps:
  - submit: job.sub.j2
    vars:
      executable: job.sh
      transfer: true
      extra: {error: job.err, success_exit_code: 0, max_retries: 0, when_to_transfer_output: ON_SUCCESS}
witness:
  - {log: job.log, matches: return value 3, timeout: 30}
checks:
  - {name: the error message arrives, run: cat job.err, matches: why it failed, once: true}
settle: 1
failure: {kind: check, check: the error message arrives}
