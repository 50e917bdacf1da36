title: A manifest lists the sandbox before and after the job
scheduler: htcondor
covers: [manifest, manifest_dir, transfer_input_files]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      echo result > result; rm in.txt
      EOF
      touch in.txt
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      transfer_input_files = in.txt
      manifest = true
      manifest_dir = lists
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find lists result | sort}
  - name: the lists
    run: grep -ow -e in.txt -e result -e job.sh -e BATCH_SYSTEM -r lists
    sort: true
