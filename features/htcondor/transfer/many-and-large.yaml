title: Hundreds of files and a large one arrive intact, and are counted
scheduler: htcondor
covers: [transfer_input_files, transfer_output_files]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      cp -r in back; tac large > reversed
      EOF
      mkdir in && seq 300 | split -l 1 - in/ && seq 700000 > large
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      transfer_input_files = in, large
      transfer_output_files = back, reversed
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: what differs, run: diff -r in back && tac reversed | cmp - large}
  - name: the counts
    run: >-
      condor_history alice -af:ln TransferInputSizeMB BytesSent BytesRecvd TransferInputStats.CedarFilesCountTotal
      TransferOutputStats.CedarFilesCountTotal TransferOutputStats.CedarSizeBytesTotal
    keep: usage
