title: Standard input is sent, and output and error go to folders or into one file
scheduler: htcondor
covers: [input, output, error]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      tr a-z A-Z; echo to error >&2; echo to output; ls
      EOF
      mkdir in logs && echo hello > in/text && echo stale stale stale stale stale stale stale stale stale stale > both
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      input = in/text
      queue output, error from (
        logs/out, logs/err
        both, both
        /dev/null, only-err
      )
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 3, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - name: the jobs
    run: for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReason; done | sort | tr '\t' '\n'
