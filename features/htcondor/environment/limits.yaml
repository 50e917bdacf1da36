title: A job sets the size of its stack and of its core file
scheduler: htcondor
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      echo "Stack = $(ulimit -s)"; echo "Core = $(ulimit -c)"
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      output = out.$(Process)
      queue stack_size, coresize from (
        16777216, 1048576
        1048576, 0
      )
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 2, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the limits, run: cat out.*}
