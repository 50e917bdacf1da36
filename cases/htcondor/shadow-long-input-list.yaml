title: The shadow aborts on a very long list of input files
description: |
  With 2,000 input files of 101-character names, the shadow still takes the input transfer to be active when the
  output comes back. The job is run again, and again.
scheduler: htcondor
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-2859]
affected: [">=23.9.6,<23.10.24", ">=24,<24.0.7", ">=24.1,<24.7.3"]
unknown: ["<23.0.24", ">=23.1,<23.9.6"]
fixed_in: [23.0.24, 23.10.24, 24.0.7, 24.7.3]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  clock: 3
  single_node: true
steps:
  - run: |
      seq -f 'f%0100g' 2000 | tee names | xargs touch
      cat > long.sub <<END
      executable = /bin/sh
      transfer_executable = false
      arguments = "-c 'ls | grep -c ^f0'"
      output = count.log
      log = job.log
      transfer_input_files = $(paste -sd, names)
      queue
      END
      condor_submit long.sub
witness:
  - {log: count.log, matches: "^2000$", timeout: 120}
  - {log: job.log, matches: Job terminated}
failure:
  daemon: shadow
  kind: exception
  message: FileTransfer::Download called during active transfer
