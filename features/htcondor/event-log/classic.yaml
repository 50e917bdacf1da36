title: The log tells a job's life from its submission to its end
scheduler: htcondor
covers: [log, request_disk, transfer_input_files]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      echo result > result; exit 3
      EOF
      echo hello > in.txt
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      transfer_input_files = in.txt
      request_disk = 10M
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the log, run: 'sed ''/^040/,/^\.\.\./d'' job.log'}
  - name: the transfers
    run: grep ^040 job.log
    sort: true
