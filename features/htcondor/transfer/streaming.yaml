title: Streamed output is on the access point while the job still runs
scheduler: htcondor
covers: [input, stream_error, stream_input, stream_output, condor_wait]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      read -r line; echo "read $line"; echo warning >&2; exec sleep 100
      EOF
      echo hello > in
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      input = in
      output = out
      error = err
      stream_input = true
      stream_output = true
      stream_error = true
      queue
witness:
  - {run: test -s out -a -s err, timeout: 60}
  - {log: job.log, matches: Job executing, timeout: 60}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - {name: after its removal, run: condor_rm alice && condor_wait -wait 20 job.log && cat out err}
