title: A listed folder comes back whole, or only what is in it, and merges with one that is there
scheduler: htcondor
covers: [transfer_output_files]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      mkdir -p whole/sub whole/empty inner/sub far/away
      for file in whole/a whole/sub/b inner/c inner/sub/d far/away/e unlisted; do echo new > $file; done
      EOF
      mkdir whole && echo old > whole/a && echo old > whole/kept
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      transfer_output_files = whole, inner/, far/away/e
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - name: the jobs
    run: for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReason; done | sort | tr '\t' '\n'
