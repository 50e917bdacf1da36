title: Files keep their modes in both directions
scheduler: htcondor
covers: [transfer_input_files, transfer_output_files]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      stat -c '%a %U %n' in/* job.sh; mkdir -m 750 back
      for mode in 600 755 444 666 4755; do touch back/$mode; chmod $mode back/$mode; done
      touch back/default
      EOF
      mkdir in && mkdir -m 711 in/folder && for mode in 600 755 444 666; do touch in/$mode; chmod $mode in/$mode; done; chmod 644 job.sh
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      transfer_input_files = in
      transfer_output_files = back
      output = out
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find back out ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' back out | sort -s -t: -k1,1"}
  - {name: the job's log, run: stat -c '%a %U' job.log}
