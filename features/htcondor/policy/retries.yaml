title: A failing job is tried again until it succeeds, may no longer, or meets its condition
scheduler: htcondor
covers: [max_retries, retry_until]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      starts=$(sed -n 's/^NumJobCompletions = //p' "$_CONDOR_JOB_AD")
      shift $starts; exit $1
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      max_retries = 2
      retry_until = 9
      queue arguments from (
        1 0 5
        1 2 3 4
        9 0
      )
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 3, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus ExitCode NumJobStarts NumJobCompletions;
      done | sort | tr '\t' '\n'
