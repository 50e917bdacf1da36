title: The whole output goes to a URL
scheduler: htcondor
covers: [output_destination, should_transfer_files]
pool: {like: shared-home}
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      echo out; echo a > a; mkdir folder; echo b > folder/b
      EOF
      mkdir -p all listed/folder
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      should_transfer_files = yes
      output_destination = file://$ENV(HOME)/$(Item)/
      output = out.$(Process)
      queue Item, transfer_output_files from (
        all
        listed a, folder/b
      )
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 2, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReasonCode HoldReason; done | sort | tr
      '\t' '\n'
