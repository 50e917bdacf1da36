title: A job that exits with its checkpoint code is started again in place
scheduler: htcondor
covers: [checkpoint_exit_code, transfer_checkpoint_files]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      echo step >> steps; echo "run $(wc -l < steps)"
      [ $(wc -l < steps) = 3 ] || exit 85
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      checkpoint_exit_code = 85
      transfer_checkpoint_files = steps
      output = out
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - {name: the events, run: 'sed -En ''/^0(06|40)/d; s/^([0-9]{3} \S+) \S+ \S+/\1/p'' job.log | sort -s -k2,2'}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus NumJobStarts NumShadowStarts ExitCode
      CheckpointNumber; done | sort | tr '\t' '\n'
