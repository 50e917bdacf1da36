title: With another code for success, zero is a failure, and so is a signal
scheduler: htcondor
covers: [max_retries, success_exit_code]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      case $1 in [0-9]*) exit $1 ;; *) kill -$1 $$ ;; esac
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      success_exit_code = 3
      max_retries = 1
      queue arguments in (3, 0, KILL)
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 3, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus ExitCode ExitSignal NumJobStarts; done |
      sort | tr '\t' '\n'
