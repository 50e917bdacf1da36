title: The sandbox holds the job's ads and is private
scheduler: htcondor
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      echo "Place = $PWD"; stat -c 'Mode = %A %U' .
      find . -mindepth 1 -printf '%M %u %P\n' | sort -k3
      for folder in /tmp /var/tmp /dev/shm; do echo "$folder is $(stat -c %A $folder)"; done
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      output = out
      error = err
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the sandbox
    run: cat out err
    ignore: \.update\.ad
