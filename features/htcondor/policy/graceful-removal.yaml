title: A removed job is warned first, unless it waives that
scheduler: htcondor
covers: [condor_rm, stream_output, want_graceful_removal]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      trap 'echo warned; exit 1' TERM
      echo ready; sleep 100 & wait
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      output = out.$(Item)
      stream_output = true
      want_graceful_removal = $(Item)
      queue in (true, false, undefined)
  - wait: {run: '[ $(cat out.* | grep -c ready) = 3 ]', timeout: 60}
  - run: condor_rm alice -reason 'not needed'
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 3, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - name: the jobs
    run: for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus RemoveReason; done | sort | tr '\t' '\n'
