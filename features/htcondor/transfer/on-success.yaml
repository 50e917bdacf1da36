title: Only a job that succeeds sends its output, and one that fails is not held for the lack of it
scheduler: htcondor
covers: [max_retries, should_transfer_files, success_exit_code, transfer_output_files, transfer_output_remaps,
  when_to_transfer_output]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      echo "exits with $1"; [ $1 = 2 ] || echo result > result; exit $1
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      should_transfer_files = yes
      when_to_transfer_output = on_success
      success_exit_code = 3
      max_retries = 0
      transfer_output_files = result
      transfer_output_remaps = "result = result.$(arguments)"
      output = out.$(arguments)
      queue arguments in (3, 0, 2)
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 3, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus ExitCode HoldReasonCode NumJobStarts; done |
      sort | tr '\t' '\n'
