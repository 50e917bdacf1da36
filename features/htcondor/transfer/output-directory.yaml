title: The output goes into a folder for each job
scheduler: htcondor
covers: [output_directory, transfer_output_remaps]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      echo out; echo a > a; echo b > b
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      output_directory = results/$INT(Process,%02d)
      transfer_output_remaps = "b = renamed"
      output = out
      queue 2
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 2, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - name: the jobs
    run: for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReasonCode; done | sort | tr '\t' '\n'
