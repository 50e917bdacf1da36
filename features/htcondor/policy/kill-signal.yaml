title: An evicted job is sent the signal that it chose
scheduler: htcondor
covers: [requirements, stream_output, condor_vacate_job]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      for signal in TERM USR1 INT; do trap "echo got $signal; exit 1" $signal; done
      echo ready; sleep 100 & wait
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      requirements = NumJobStarts == 0
      output = out.$(Process)
      stream_output = true
      queue kill_sig in (SIGTERM, SIGUSR1, 2)
  - wait: {run: '[ $(cat out.* | grep -c ready) = 3 ]', timeout: 60}
  - run: condor_vacate_job alice
witness: {log: job.log, matches: Job was evicted, count: 3, timeout: 60}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
