title: A job that leaves a named pipe in its sandbox never finishes its output transfer
description: |
  The starter opens the pipe as if it were a file, and waits for a writer that never comes.
scheduler: htcondor
tags: [starter, stuck-job, lost-output]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-3743]
affected: [">=23,<24.0.21", ">=24.1,<24.12.21", ">=25,<25.0.11", ">=25.1,<25.11.0"]
unknown: ["<23"]
fixed_in: [24.0.21, 24.12.21, 25.0.11, 25.11.0]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  clock: 4
  files:
    submit:
      /home/alice/job.sh: |
        #!/bin/sh
        mkfifo a_pipe
        echo done > result.txt
steps:
  - submit: job.sub.j2
    vars: {executable: job.sh, transfer: true, extra: {should_transfer_files: "YES"}}
witness:
  - {log: job.log, matches: Started transferring output files}
checks:
  - name: the job ends and its output arrives
    run: grep -E '^0[0-9]{2} ' job.log | tail -n 1; cat result.txt
    matches: 'Job terminated.*\ndone$'
    timeout: 30
settle: 1
failure: {kind: check, check: the job ends and its output arrives}
