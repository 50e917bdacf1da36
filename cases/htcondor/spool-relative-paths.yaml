title: A spooled job with preserve_relative_paths is held for a missing input file
description: |
  The input is spooled with its directories, but the schedd cuts each name in the job's list down to its last part. The
  shadow then looks for the file at the top of the spool.
scheduler: htcondor
tags: [schedd, stuck-job]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-2877]
affected: [">=23.9.6,<23.10.24", ">=24,<24.0.7", ">=24.1,<24.7.3"]
unknown: ["<23.9.6"]
fixed_in: [23.10.24, 24.0.7, 24.7.3]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  clock: 3
  workers: 1
  files:
    submit:
      /home/alice/spooled.sub: |
        executable = /bin/cat
        transfer_executable = false
        arguments = data/input.txt
        should_transfer_files = YES
        transfer_input_files = data/input.txt
        preserve_relative_paths = true
        queue
steps:
  - run: mkdir data && echo hello > data/input.txt && condor_submit -spool spooled.sub
witness:
  - {run: "condor_q -constraint 'NumShadowStarts > 0 && JobStatus >= 4 && JobStatus <= 5' -af ClusterId | grep 1", timeout: 30}
checks:
  - {name: the job reads its input, run: condor_q 1.0 -af JobStatus ExitCode HoldReason, matches: '^4 0 ', once: true}
settle: 1
failure: {kind: check, check: the job reads its input, message: No such file}
