title: With a shared file system a job runs in place, unless it asks for a transfer
scheduler: htcondor
pool: {like: shared-home}
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      echo "Place = $PWD"; ls neighbour; mkdir made.$1; touch made.$1/file
      EOF
      touch neighbour
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      arguments = $(should_transfer_files)
      output = out.$(arguments)
      error = err.$(arguments)
      queue should_transfer_files in (no, if_needed, yes)
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 3, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - name: the jobs
    run: for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus ExitCode; done | sort | tr '\t' '\n'
