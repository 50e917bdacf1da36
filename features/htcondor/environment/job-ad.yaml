title: A job reads its own ad
scheduler: htcondor
covers: [request_disk, request_memory]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      sort "$_CONDOR_JOB_AD"
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      +Project = "higgs"
      request_memory = 100
      request_disk = 10M
      output = out
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the ad
    run: cat out
    ignore: NumJobMatches
