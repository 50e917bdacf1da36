title: A job's exit code or signal is recorded
scheduler: htcondor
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
      queue arguments in (1, 255, TERM, SEGV)
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 4, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus ExitBySignal ExitCode ExitSignal ExitStatus
      JobCoreDumped NumJobStarts; done | sort | tr '\t' '\n'
  - name: the log
    run: grep -A2 'Job terminated' job.log | grep -E 'termination|core'
    sort: true
